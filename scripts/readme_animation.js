// Runs in the overlay page before its own scripts: it takes over the socket and the clock, and puts the arena behind.

let socket;
let arena;
let now = 0;

performance.now = () => now;
window.setTimeout = () => {}; // or a slow photograph would count as silence, and fade the overlay
window.WebSocket = class {
  constructor() {
    socket = this;
  }

  send() {}
};

async function addArena() {
  const { Arena } = await import("/static/arena/arena.js");
  await document.fonts.load('1em "Crowdfight Display"');
  const canvas = Object.assign(document.createElement("canvas"), { width: innerWidth, height: innerHeight });
  canvas.style.position = "fixed";
  document.body.prepend(canvas);
  return new Arena(canvas, { slowMotion: true });
}

window.showMoment = async (moment, time) => {
  const { sceneOf } = await import("/static/arena/scene.js");
  arena ??= await addArena();
  const passed = time - now;
  now = time;
  arena.draw({ ...moment, ...sceneOf(moment.present) }, time);
  for (const [kind, data] of Object.entries(moment)) socket.onmessage({ data: JSON.stringify({ kind, data }) });
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime += passed;
  }
};
