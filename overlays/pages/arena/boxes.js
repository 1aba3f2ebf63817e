// `?boxes`: the game's own hit boxes, over the picture.

import { fade, outline, WHITE } from "./paint.js";

const ATTACK = "#ff3df0";

function drawBox(context, [left, right, top, bottom], colour) {
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.fillStyle = fade(colour, 0.2);
  context.fill();
  outline(context, colour, 1.5);
}

export function drawBoxes(context, { players, projectiles }) {
  for (const { box } of players) drawBox(context, box, WHITE);
  for (const attack of [...players.map((player) => player.attack), ...projectiles]) {
    if (attack && attack.box[1] > attack.box[0]) drawBox(context, attack.box, ATTACK);
  }
}
