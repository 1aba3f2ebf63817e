// The move list of the streamer's character, for the way that it faces now.

import { find, setList, setText, tableRow } from "../common/dom.js";
import { facing } from "../common/rules.js";

const SPECIALS = { D_DF_F: "↓ ↘ →", F_D_DF: "→ ↓ ↘", D_DB_B: "↓ ↙ ←" };
const HEIGHTS = { 1: "High", 2: "Overhead", 3: "Low", 4: "Throw" };

// Each action's name without its button, and the directions that go with the button.
const MOTIONS = [
  ["STAND_", ""],
  ["STAND_F", "→"],
  ["CROUCH_", "↓"],
  ["CROUCH_F", "↘"],
  ["THROW_", "←"],
  ...Object.entries(SPECIALS).map(([motion, arrows]) => [`STAND_${motion}`, arrows]),
  ["AIR_", "Jump,"],
  ["AIR_F", "Jump, →"],
  ["AIR_D", "Jump, ↓"],
  ["AIR_U", "Jump, ↑"],
  ...Object.entries(SPECIALS).map(([motion, arrows]) => [`AIR_${motion}`, `Jump, ${arrows}`]),
];

export function showMoves({ moves, look }, facesRight) {
  const attacks = MOTIONS.flatMap(([stem, arrows]) =>
    [..."ABC"]
      .filter((button) => stem + button in moves)
      .map((button) => {
        const { projectile, type, damage, cost } = moves[stem + button];
        const kind = button === "C" ? (look?.ultimate ?? "Ultimate") : projectile ? "Shot" : HEIGHTS[type];
        return [`${arrows} ${button}`, kind, damage, cost || ""];
      }),
  );
  const rows = [["→ →", "Dash", "", ""], ["← ←", "Back step", "", ""], ...attacks];
  setList(
    find("#moves"),
    rows.map(([keys, ...rest]) => [facing(keys, facesRight), ...rest]),
    (cells) => tableRow(cells),
  );
  setText(find("#facing"), `Moves, as you face ${facesRight ? "right" : "left"}`);
}
