// The /arena page: the newest frame from the bot, at the display's own rate.

import { connect } from "../common/feed.js";
import { teamsOf } from "../common/teams.js";
import { Arena } from "./arena.js";
import { HEIGHT, WIDTH } from "./paint.js";

const canvas = document.querySelector("canvas");
const arena = new Arena(canvas, { boxes: new URLSearchParams(location.search).has("boxes") });
const scene = {};

const emptyStage = () => Object.assign(scene, { frame: undefined, verdict: undefined });

connect("arena", {
  hello: emptyStage,
  idle: emptyStage,
  sheets: (sheets) => Object.assign(scene, { sheets }),
  // Snapshots are rarer than frames, so it is the next round's first frame that ends a verdict.
  frame: (frame) => Object.assign(scene, { frame, verdict: undefined }),
  snapshot(snapshot) {
    if (snapshot.stage.name === "lobby") emptyStage();
    Object.assign(scene, {
      teams: teamsOf(snapshot),
      round: snapshot.round,
      inLobby: snapshot.stage.name === "lobby",
      verdict: snapshot.verdict ?? scene.verdict,
      interrupted: snapshot.health.game?.state === "lost",
    });
  },
});

// No more pixels than are shown: a small preview costs far less than the full picture.
new ResizeObserver(() => {
  canvas.width = Math.max(16, Math.min(WIDTH, Math.round(canvas.clientWidth * devicePixelRatio)));
  canvas.height = Math.round((canvas.width * HEIGHT) / WIDTH);
}).observe(document.body);

requestAnimationFrame(function draw(time) {
  requestAnimationFrame(draw);
  arena.draw(scene, time);
});
