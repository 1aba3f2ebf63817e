// Paints a costume on a skeleton: inked outlines, flat colour, one hard shadow and a rim of light.

import { TURN } from "../../common/maths.js";
import { glow, INK, outline, picture, WHITE } from "../paint.js";

const LINE = 3.2;
const LIGHT_ANGLE = 1; // radians above straight ahead
const SHADOW = { shift: 6.5, colour: "rgba(44, 16, 104, 0.4)" };
const RIM = { shift: -1.8, colour: "rgba(255, 255, 255, 0.6)" };
const BACKLIGHT = { shift: 1.6, colour: "rgba(255, 130, 200, 0.65)" };
const FAR_SIDE = "rgba(30, 12, 80, 0.16)";

// Shading is slow, so on the stage each bone is a stamp, painted once for each of a few directions of light.
const LIGHT_STEPS = 12;
const STAMP_SCALE = 2;

const EYE = [13, 22]; // on every head

const SVG = "http://www.w3.org/2000/svg";

/** As [left, bottom, width, height]. A stamp's empty pixels cost as much as its full ones, so it is cut close. */
function boundsOf(outlines) {
  const [svg, path] = ["svg", "path"].map((name) => document.createElementNS(SVG, name));
  path.setAttribute("d", outlines.join(""));
  document.documentElement.appendChild(svg).append(path);
  const { x, y, width, height } = path.getBBox();
  svg.remove();
  return [x - LINE / 2, y - LINE / 2, Math.ceil(width + LINE), Math.ceil(height + LINE)];
}

const compileMark = ([path, colour, width]) => ({ path: new Path2D(path), colour, width });

function compilePart([shape, colour, ...marks]) {
  const outside = new Path2D(`M-150-150H150V150H-150Z${shape}`);
  return { path: new Path2D(shape), outside, colour, marks: marks.map(compileMark) };
}

const compilePiece = (parts) => ({ shapes: parts.map(([shape]) => shape), parts: parts.map(compilePart), stamps: [] });

/** Makes what a body's `dress` gives ready to paint. */
export function compile({ ribbon, torso, belt, head, arm, leg, faces, back, cape }) {
  return {
    ribbon,
    back: back && compilePiece(back),
    cape: cape && compilePiece(cape),
    torso: compilePiece(torso),
    belt: compilePiece(belt),
    head: compilePiece(head),
    arm: arm.map(compilePiece),
    leg: leg.map(compilePiece),
    faces: Object.fromEntries(Object.entries(faces).map(([name, marks]) => [name, marks.map(compileMark)])),
  };
}

/** Every bone with its piece of the costume, from the back of the picture to the front. */
function layers(costume, skeleton) {
  const { girth = 1 } = costume.body;
  const limb = (bones, pieces, far) => bones.map((bone, at) => ({ bone, piece: pieces[at], far, thick: girth }));
  const leg = (bones, far) => {
    const [thigh, shin, foot] = limb(bones, costume.leg, far);
    return [thigh, foot, shin];
  };
  const trunk = (piece) => ({ bone: skeleton.torso, piece, wide: girth });
  const hanging = { ...skeleton.head, angle: skeleton.torso.angle * 0.8 + (skeleton.sway ?? 0) };
  return [
    { bone: skeleton.torso, piece: costume.back, far: true },
    { bone: hanging, piece: costume.cape, far: true },
    ...limb(skeleton.leadHand, costume.arm, true),
    ...leg(skeleton.leadFoot, true),
    trunk(costume.torso),
    ...leg(skeleton.rearFoot, false),
    trunk(costume.belt),
    { bone: skeleton.head, piece: costume.head },
    ...limb(skeleton.rearHand, costume.arm, false),
  ].filter(({ piece }) => piece);
}

function eachLayer(context, costume, skeleton, paint) {
  const [hipX, hipY] = skeleton.torso.at;
  for (const layer of layers(costume, skeleton)) {
    const { at, angle, stretch } = layer.bone;
    context.save();
    context.translate(hipX, hipY);
    context.rotate(skeleton.spin);
    context.translate(at[0] - hipX, at[1] - hipY);
    context.rotate(angle);
    context.scale(stretch * (layer.wide ?? 1), layer.thick ?? 1);
    paint(layer);
    context.restore();
  }
}

function paintMarks(context, marks) {
  for (const { path, colour, width } of marks) {
    if (width) {
      context.strokeStyle = colour;
      context.lineWidth = width;
      context.stroke(path);
    } else {
      context.fillStyle = colour;
      context.fill(path);
    }
  }
}

/** What lies outside a shifted copy of the part is a crescent along one edge, which follows its form. */
function paintEdge(context, part, { shift, colour }, lightAngle) {
  const [dx, dy] = [shift * Math.cos(lightAngle), shift * Math.sin(lightAngle)];
  context.translate(dx, dy);
  context.fillStyle = colour;
  context.fill(part.outside, "evenodd");
  context.translate(-dx, -dy);
}

function paintPart(context, part, lightAngle, far) {
  context.strokeStyle = INK;
  context.lineWidth = LINE;
  context.stroke(part.path);
  context.fillStyle = part.colour;
  context.fill(part.path);
  context.save();
  context.clip(part.path);
  paintMarks(context, part.marks);
  for (const edge of [SHADOW, RIM, BACKLIGHT]) paintEdge(context, part, edge, lightAngle);
  if (far) paintMarks(context, [{ path: part.path, colour: FAR_SIDE }]);
  context.restore();
}

function paintPiece(context, { parts }, lightAngle, far) {
  for (const part of parts) paintPart(context, part, lightAngle, far);
}

function stampPiece(context, piece, lightAngle, far) {
  const step = Math.round(LIGHT_STEPS * (lightAngle / TURN - Math.floor(lightAngle / TURN))) % LIGHT_STEPS;
  piece.bounds ??= boundsOf(piece.shapes); // only now, since measuring is slow and a close-up needs none
  const [left, bottom, width, height] = piece.bounds;
  const slot = far ? LIGHT_STEPS + step : step;
  piece.stamps[slot] ??= picture(width * STAMP_SCALE, height * STAMP_SCALE, (brush) => {
    brush.scale(STAMP_SCALE, STAMP_SCALE);
    brush.translate(-left, -bottom);
    paintPiece(brush, piece, (step * TURN) / LIGHT_STEPS, far);
  });
  context.drawImage(piece.stamps[slot], left, bottom, width, height);
}

/** The context must be in the fighter's own space. A `closeUp` is larger than the stamps, so is painted afresh. */
export function paintFigure(context, costume, skeleton, { face, closeUp = false }) {
  eachLayer(context, costume, skeleton, ({ bone, piece, far }) => {
    context.globalAlpha *= costume.opacity;
    // Smoothing takes a third of a stamp's time. It is not missed in the shade, nor on a large build but for its face.
    context.imageSmoothingEnabled = closeUp || bone === skeleton.head || !(far || costume.look.build);
    (closeUp ? paintPiece : stampPiece)(context, piece, LIGHT_ANGLE - bone.angle - skeleton.spin, far);
    if (bone !== skeleton.head) return;
    if (costume.look.eyes && face !== "hurt") glow(context, ...EYE, 30, costume.look.eyes, 1, 0.5);
    paintMarks(context, costume.faces[face]);
  });
}

export function paintFlash(context, costume, skeleton) {
  context.fillStyle = WHITE;
  eachLayer(context, costume, skeleton, ({ piece }) => {
    for (const { path } of piece.parts) context.fill(path);
  });
}

/** A rough shape of the figure in one stroke, which is cheap enough to draw several times a frame. */
export function paintBlur(context, { torso, head, leadHand, rearHand, leadFoot, rearFoot }, colour) {
  context.beginPath();
  for (const bones of [
    [torso, head, { at: [head.at[0] + 4, head.at[1] + 22] }],
    leadHand,
    rearHand,
    leadFoot,
    rearFoot,
  ]) {
    context.moveTo(...bones[0].at);
    for (const { at } of bones.slice(1)) context.lineTo(...at);
  }
  outline(context, colour, 24);
}
