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
};

async function addArena() {
  const { Arena } = await import("/static/arena/arena.js");
  await document.fonts.load('1em "Crowdfight Display"');
  const canvas = Object.assign(document.createElement("canvas"), { width: innerWidth, height: innerHeight });
  canvas.style.position = "fixed";
  document.body.prepend(canvas);
  return new Arena(canvas);
}

window.showMoment = async ({ sheets, frame, snapshot }, time) => {
  const { teamsOf } = await import("/static/common/teams.js");
  arena ??= await addArena();
  const passed = time - now;
  now = time;
  arena.draw({ sheets, frame, teams: teamsOf(snapshot), round: snapshot.round, verdict: snapshot.verdict }, time);
  socket.onmessage({ data: JSON.stringify({ kind: "snapshot", data: snapshot }) });
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime += passed;
  }
};
