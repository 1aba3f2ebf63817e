// The timing of the ladder's moments in seconds, which the picture and the sound both keep.

export const CLASH = 0.7; // after a reveal, the two moves meet
export const BLUFF = 1.4; // after a reveal, a bluff that was read is shown
export const STREAK = 2; // after a reveal, the wins in a row are counted
export const STREAK_STEP = 0.13;
export const LIGHTNING = 0.9; // after a boss begins to enter, it is seen
export const STAMP = 2.2; // after a fight, a heart breaks or the boss is struck out
export const CELEBRATION = 8;

/** When each firework of a won lap bursts. The last five go off almost together. */
export const BURSTS = Array.from({ length: 24 }, (_, at) => (at < 19 ? 0.4 + 0.3 * at : 4.7 + 0.08 * at));
