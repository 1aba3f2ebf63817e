// Who wears what. The body and the colours follow the fighter, and the `team` colour follows the corner.
//
// A body has a `size`, a `stance`, a `triumph`, its own `strikes`, and `dress(palette)`, which gives each bone a list
// of parts. A part is [outline, colour, ...marks], and a mark is [path, colour] to fill or [path, colour, width] to
// stroke, clipped to the part. Paths have y up. The torso starts at the hip, the head at the neck and a foot at the
// ankle; other bones run along x from their joint.

import { blend, COLOURS, distance } from "../paint.js";
import { android } from "./bodies/android.js";
import { brawler } from "./bodies/brawler.js";
import { cat } from "./bodies/cat.js";
import { karateka } from "./bodies/karateka.js";
import { witch } from "./bodies/witch.js";
import { compile } from "./figure.js";
import { builtAs, withGear } from "./gear/gear.js";

const BODIES = { android, brawler, cat, karateka, witch };
const GHOST = "#dff3ff";
const ALIKE = 60;
const MOST_KEPT = 8; // each holds megabytes of stamps

const plainLook = (role) => ({
  body: "karateka",
  colours: { cloth: COLOURS[role], trim: "#241c44", skin: "#e3a97e", hair: role === "agent" ? "#23204d" : "#6b2a1c" },
});

const kept = new Map();

function coloursOf({ colours, mirror_colours }, { isTwin, isGhost }) {
  const worn = isTwin ? (mirror_colours ?? { ...colours, cloth: colours.trim, trim: colours.cloth }) : colours;
  const pale = ([part, colour]) => [part, blend(colour, GHOST, 0.72)];
  return isGhost ? Object.fromEntries(Object.entries(worn).map(pale)) : worn;
}

function tailor(look, colour, { isTwin, isGhost } = {}) {
  const body = builtAs(look, BODIES[look.body]);
  const dress = withGear(look, body, { ...coloursOf(look, { isTwin, isGhost }), team: colour });
  return { look, body, colour, opacity: isGhost ? 0.8 : 1, ...compile(dress) };
}

/** Of a fighter who is in neither corner. It is not kept. */
export const bystanderOf = (look) => tailor(look, look.colours.cloth);

function costumeOf(look, { role, isGhost = false }, isTwin) {
  const key = JSON.stringify([look, role, isGhost, isTwin]);
  const costume = kept.get(key) ?? { key, ...tailor(look, COLOURS[role], { isTwin, isGhost }) };
  kept.delete(key);
  kept.set(key, costume);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return costume;
}

/** P1's and P2's. In a mirror match the opponent changes colours. The same fighter gets the same object again. */
export function costumesOf(sheets, teams) {
  const looks = teams.map(({ role }, side) => sheets[side].look ?? plainLook(role));
  const isAlike = (part) => distance(looks[0].colours[part], looks[1].colours[part]) < ALIKE;
  const isMirror = looks[0].body === looks[1].body && ["cloth", "trim"].every(isAlike);
  return teams.map((team, side) => costumeOf(looks[side], team, isMirror && team.role === "opponent"));
}
