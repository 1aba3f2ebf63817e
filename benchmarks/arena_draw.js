import { Arena } from "crowdfight/arena/arena.js";

window.timeDrawing = async ({ frames, ...scene }) => {
  await document.fonts.load('1em "Crowdfight Display"');
  const canvas = document.querySelector("canvas");
  const arena = new Arena(canvas);
  const times = { script: [], pixels: [] };
  for (const [index, frame] of frames.entries()) {
    const start = performance.now();
    arena.draw({ ...scene, frame }, (index * 1000) / 60);
    const drawn = performance.now();
    canvas.getContext("2d").getImageData(0, 0, 1, 1); // makes the browser paint now
    times.script.push(drawn - start);
    times.pixels.push(performance.now() - drawn);
  }
  return times;
};
