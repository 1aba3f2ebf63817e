// The rounds in a study's report. Each button holds a whole gzipped trace.

import { Screen } from "./screen.js";

const screen = new Screen(document.getElementById("screen"));
const buttons = [...document.querySelectorAll("[data-trace]")];

async function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  const lines = text.trim().split("\n");
  return lines.map((line) => JSON.parse(line));
}

async function choose(chosen) {
  const [header, ...frames] = await unpack(chosen.dataset.trace);
  screen.show({
    frames,
    sheets: header.sheets,
    teams: ["agent", "opponent"].map((role, side) => ({ role, name: header.players[side] })),
    round: { frames: header.round_frames, start_hps: header.start_hp },
  });
  for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
}

for (const button of buttons) button.onclick = () => choose(button).then(() => screen.play());
choose(buttons[0]);
