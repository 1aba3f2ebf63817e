// What a look adds to its body. Any build, head, outfit, back and cape go together.

import { darker, INK, WHITE } from "../../paint.js";
import { BACKS } from "./backs.js";
import { HEADS } from "./heads.js";
import { OUTFITS } from "./outfits.js";
import { withTrimmings } from "./trimmings.js";

const BUILDS = {
  lean: { size: 1.14, girth: 0.92 },
  heavy: { size: 1.2, girth: 1.2 },
  giant: { size: 1.34, girth: 1.2 },
};
const CAPE = "M10 2L-20 4C-50-20-66-70-92-128L-70-118L-62-140L-44-122L-30-142L-16-122L2-134C8-90 14-40 10 2Z";

/** The colour that a boss gives its surroundings. */
export const colourOf = ({ aura, colours }) => aura ?? colours.cloth;

export const builtAs = ({ build }, body) => ({ ...body, ...BUILDS[build] });

function headOf({ head, eyes }, palette) {
  const { parts, eye } = HEADS[head](palette);
  const open = (fill) => [
    [eye, INK, 2],
    [eye, fill],
  ];
  return { head: parts, faces: { calm: open(eyes ?? WHITE), fierce: open(WHITE), hurt: open(INK) }, ribbon: null };
}

/** What the body's `dress` gives, with the look's gear on. */
export function withGear(look, body, palette) {
  const dress = body.dress(palette);
  const geared = {
    ...dress,
    ...OUTFITS[look.outfit]?.(palette, dress),
    ...(look.head && headOf(look, palette)),
    back: BACKS[look.back]?.(palette),
    cape: look.cape && [[CAPE, look.cape, ["M-22-14Q-46-70-60-132M-8-20Q-22-80-29-134", darker(look.cape), 4]]],
  };
  return withTrimmings(look, geared, palette);
}
