// The /arena page: the newest frame from the bot, at the display's own rate.

import { loadFonts } from "../common/dom.js";
import { connect, isLive } from "../common/feed.js";
import { Arena } from "./arena.js";
import { HEIGHT, WIDTH } from "./paint.js";
import { sceneOf } from "./scene.js";

const canvas = document.querySelector("canvas");
const arena = new Arena(canvas, { boxes: new URLSearchParams(location.search).has("boxes"), slowMotion: true });
const scene = {};

const emptyStage = () => Object.assign(scene, { frame: undefined, verdict: undefined });

// Lettering is painted once and kept, so the font must be there first.
await loadFonts();
connect("arena", {
  hello: emptyStage,
  idle: emptyStage,
  sheets: (sheets) => Object.assign(scene, { sheets }),
  // States are rarer than frames, so it is the next round's first frame that ends a verdict.
  frame: (frame) => Object.assign(scene, { frame, verdict: undefined }),
  present(present) {
    if (present.stage.name === "lobby") emptyStage();
    Object.assign(scene, sceneOf(present), { verdict: present.verdict ?? scene.verdict });
  },
});

// No more pixels than are shown: a small preview costs far less than the full picture.
new ResizeObserver(() => {
  canvas.width = Math.max(16, Math.min(WIDTH, Math.round(canvas.clientWidth * devicePixelRatio)));
  canvas.height = Math.round((canvas.width * HEIGHT) / WIDTH);
}).observe(document.body);

requestAnimationFrame(function draw(time) {
  requestAnimationFrame(draw);
  // A hidden frame has no layout, so the fighters' parts would be measured as empty, and kept so.
  if (isLive() && canvas.clientWidth > 0) arena.draw(scene, time);
});
