// Paints a costume on a skeleton: inked outlines, flat colour, one hard shadow and a rim of light.

import { INK, WHITE } from "../paint.js";
import { ANDROID } from "./android.js";
import { BRAWLER } from "./brawler.js";

const LINE = 3.2;
const LIGHT_ANGLE = 1; // radians above straight ahead
const SHADOW = { shift: 6.5, colour: "rgba(44, 16, 104, 0.4)" };
const RIM = { shift: -1.8, colour: "rgba(255, 255, 255, 0.6)" };
const BACKLIGHT = { shift: 1.6, colour: "rgba(255, 130, 200, 0.65)" };
const FAR_SIDE = "rgba(30, 12, 80, 0.16)";

const compileMark = ([path, colour, width]) => ({ path: new Path2D(path), colour, width });

function compilePart([outline, colour, ...marks]) {
  const outside = new Path2D(`M-80-80H100V100H-80Z${outline}`);
  return { path: new Path2D(outline), outside, colour, marks: marks.map(compileMark) };
}

function compile({ ribbon, torso, belt, head, faces, arm, leg }) {
  return {
    ribbon,
    torso: torso.map(compilePart),
    belt: belt.map(compilePart),
    head: head.map(compilePart),
    faces: Object.fromEntries(Object.entries(faces).map(([name, marks]) => [name, marks.map(compileMark)])),
    arm: arm.map((parts) => parts.map(compilePart)),
    leg: leg.map((parts) => parts.map(compilePart)),
  };
}

export const COSTUMES = { agent: compile(ANDROID), opponent: compile(BRAWLER) };

/** Every bone with its parts, from the back of the picture to the front. */
function layers(costume, skeleton) {
  const limb = (bones, parts, far) => bones.map((bone, index) => ({ bone, parts: parts[index], far }));
  const leg = (bones, far) => {
    const [thigh, shin, foot] = limb(bones, costume.leg, far);
    return [thigh, foot, shin];
  };
  return [
    ...limb(skeleton.leadHand, costume.arm, true),
    ...leg(skeleton.leadFoot, true),
    { bone: skeleton.torso, parts: costume.torso },
    ...leg(skeleton.rearFoot, false),
    { bone: skeleton.torso, parts: costume.belt },
    { bone: skeleton.head, parts: costume.head },
    ...limb(skeleton.rearHand, costume.arm, false),
  ];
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
    context.scale(stretch, 1);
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

/** The context must be in the fighter's own space. */
export function paintFigure(context, costume, skeleton, face) {
  eachLayer(context, costume, skeleton, ({ bone, parts, far }) => {
    for (const part of parts) paintPart(context, part, LIGHT_ANGLE - bone.angle - skeleton.spin, far);
    if (bone === skeleton.head) paintMarks(context, costume.faces[face]);
  });
}

export function paintSilhouette(context, costume, skeleton, colour = WHITE) {
  context.fillStyle = colour;
  eachLayer(context, costume, skeleton, ({ parts }) => {
    for (const { path } of parts) context.fill(path);
  });
}
