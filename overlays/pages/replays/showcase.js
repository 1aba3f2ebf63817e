// The rounds in a study's report. Each button holds a gzipped scene for `Replay`.

import { Screen } from "./screen.js";

const screen = new Screen(document.getElementById("screen"));
const buttons = [...document.querySelectorAll("[data-scene]")];

function unpack(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function choose(chosen) {
  screen.show(await unpack(chosen.dataset.scene));
  for (const button of buttons) button.setAttribute("aria-pressed", button === chosen);
}

for (const button of buttons) button.onclick = () => choose(button).then(() => screen.play());
choose(buttons[0]);
