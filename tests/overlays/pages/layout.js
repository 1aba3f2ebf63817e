// Runs before a page's own scripts. It stands in for the socket, and finds text that is cut and things that overlap.
// A thing is {name, left, right, top, bottom}, in the pixels of the stream.

let socket;
window.WebSocket = class {
  constructor() {
    socket = this;
  }

  send() {}
};
window.isConnected = () => Boolean(socket?.onmessage);

const SLACK = 1.5;
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
const holds = (outer, inner) =>
  Math.min(inner.left - outer.left, outer.right - inner.right, inner.top - outer.top, outer.bottom - inner.bottom) >
  -SLACK;
const pairs = (things) => things.flatMap((a, index) => things.slice(index + 1).map((b) => [a, b]));
const clashes = (all) => all.filter((pair) => overlap(...pair)).map(([a, b]) => `${a.name} overlaps ${b.name}`);

// The arena. Each canvas remembers the lettering on it, also what was copied from another.

const lettering = new WeakMap();
const letteringOn = (canvas) => lettering.get(canvas) ?? [];

function after(method, note) {
  const original = CanvasRenderingContext2D.prototype[method];
  CanvasRenderingContext2D.prototype[method] = function (...values) {
    original.apply(this, values);
    lettering.set(this.canvas, note(this, letteringOn(this.canvas), ...values));
  };
}

after("clearRect", () => []);
after("fillText", (context, found, name, x, y) => {
  const size = context.measureText(name);
  const place = (dx, dy) => context.getTransform().transformPoint({ x: x + dx, y: y + dy });
  const first = place(-size.actualBoundingBoxLeft, -size.actualBoundingBoxAscent);
  const last = place(size.actualBoundingBoxRight, size.actualBoundingBoxDescent);
  const text = { name: `the arena's ${name}`, left: first.x, right: last.x, top: first.y, bottom: last.y };
  return [...found, { ...text, isCut: !holds({ left: 0, top: 0, right: context.canvas.width, bottom: context.canvas.height }, text) }];
});
after("drawImage", (_, found, source, x, y) => {
  if (source.width >= 1920 && source.height > 220) return []; // the stage, whose banners are only scenery
  const isPortrait = source.height === 1080;
  const portrait = { name: "a portrait", left: 0, right: source.width, top: 224, bottom: 780, isPortrait };
  const copied = [...letteringOn(source), ...(isPortrait ? [portrait] : [])];
  const moved = (each) => ({ ...each, left: each.left + x, right: each.right + x, top: each.top + y, bottom: each.bottom + y });
  return [...found, ...copied.map(moved)];
});

const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
let arena;

/** What the arena shows once a moment has settled, and its own faults. */
window.inspectArena = async ({ sheets, frame, present }) => {
  const [{ Arena }, { sceneOf }] = await Promise.all(["arena", "scene"].map((name) => import(`${location.origin}/static/arena/${name}.js`)));
  arena ??= new Arena(canvas);
  const before = { ...frame, frame: frame.frame - 1, events: [] };
  arena.draw({ ...sceneOf(present), sheets, frame: before }, 0);
  for (const time of [20, present.verdict ? 3000 : 500]) {
    lettering.delete(canvas);
    arena.draw({ ...sceneOf(present), sheets, frame }, time);
  }
  const things = letteringOn(canvas);
  const texts = things.filter(({ isPortrait }) => !isPortrait);
  return { things, faults: [...texts.filter(({ isCut }) => isCut).map(({ name }) => `${name} is cut`), ...clashes(pairs(texts))] };
};

// The overlay.

function thing(name, rectangle) {
  const fit = 1920 / innerWidth;
  return Object.fromEntries([["name", name], ...["left", "right", "top", "bottom"].map((edge) => [edge, rectangle[edge] * fit])]);
}

const boxOf = (element) => thing(`${element.id || element.className} ${element.textContent.trim().slice(0, 9)}`, element.getBoundingClientRect());
const ancestors = (element) => (element.id === "screen" ? [] : [element, ...ancestors(element.parentElement)]);

function isShown(element) {
  const isHidden = (each) => getComputedStyle(each).opacity === "0" || getComputedStyle(each).visibility === "hidden";
  // Backers who have no room go out of sight whole.
  const list = element.closest("#backers");
  return element.offsetWidth > 0 && !ancestors(element).some(isHidden) && (!list || overlap(boxOf(list), boxOf(element)));
}

/** Each line of the element's own text. A font's box is taller than its letters. */
function linesOf(element) {
  const texts = [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  return texts.flatMap((node) => {
    const range = document.createRange();
    range.selectNode(node);
    return [...range.getClientRects()].map(({ left, right, top, bottom, height }) =>
      thing(`"${node.data}"`, { left, right, top: top + 0.2 * height, bottom: bottom - 0.16 * height }),
    );
  });
}

function isPlate(element) {
  const { overflow, backgroundColor } = getComputedStyle(element);
  return overflow !== "visible" || backgroundColor !== "rgba(0, 0, 0, 0)";
}

/** The overlay's faults, if it must stay inside `picture` and clear of the `obstacles`. */
window.inspectOverlay = ({ sheets, frame, present }, obstacles, picture) => {
  for (const [kind, data] of Object.entries({ sheets, frame, present })) socket.onmessage({ data: JSON.stringify({ kind, data }) });
  for (const animation of document.getAnimations()) animation.finish();
  const shown = [...document.querySelectorAll("#screen *")].filter(isShown);
  const cut = shown.flatMap((element) => {
    const lines = linesOf(element);
    const plates = lines.length > 0 ? ancestors(element).filter(isPlate).map(boxOf) : [];
    return lines.filter((line) => !plates.every((plate) => holds(plate, line)));
  });
  const [band, others] = [".call, #board, #agent, #news, #asking", ".card, aside, #notices li, .voters li, #callout li"].map((selector) =>
    shown.filter((element) => element.matches(selector)).map(boxOf),
  );
  const blocks = [...band, ...others];
  const across = (some, more) => some.flatMap((a) => more.map((b) => [a, b]));
  const inLabel = (element) => Boolean(element.closest(".label"));
  const card = document.querySelector(".card.shown");
  return {
    cardSize: card ? (boxOf(card).right - boxOf(card).left) / card.offsetWidth : 1,
    faults: [
      ...cut.map(({ name }) => `${name} is cut`),
      ...blocks.filter((block) => !holds(picture, block)).map(({ name }) => `${name} leaves the picture`),
      ...clashes(pairs(shown.filter((element) => !inLabel(element)).flatMap(linesOf))),
      ...clashes(pairs(shown.filter((element) => element.matches(".label")).map(boxOf))),
      ...clashes([...pairs(others), ...across(band, others), ...across(blocks, obstacles)]),
    ],
  };
};
