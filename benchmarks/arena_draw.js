import { Arena } from "crowdfight/arena/arena.js";

const arena = new Arena(document.querySelector("canvas"));

/** Draws one of `window.scene.frames` for each of the browser's own frames. */
window.drawFrames = async (start, end) => {
  for (let index = start; index < end; index++) {
    await new Promise((resolve) =>
      requestAnimationFrame(() => {
        arena.draw({ ...window.scene, frame: window.scene.frames[index] }, (index * 1000) / 60);
        resolve();
      }),
    );
  }
};
