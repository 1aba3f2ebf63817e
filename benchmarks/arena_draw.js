import { Arena } from "crowdfight/arena/arena.js";

const arena = new Arena(document.querySelector("canvas"), { slowMotion: true });

/** Draws one of `window.scene.frames` for each of the browser's own frames. After the last, the agent has won. */
window.drawFrames = async (start, end) => {
  const { frames } = window.scene;
  for (let index = start; index < end; index++) {
    const verdict = index < frames.length ? null : { winner: "agent", knockout: true };
    await new Promise((resolve) =>
      requestAnimationFrame(() => {
        arena.draw({ ...window.scene, frame: frames[index] ?? frames.at(-1), verdict }, (index * 1000) / 60);
        resolve();
      }),
    );
  }
};
