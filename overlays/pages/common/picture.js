// What the pages agree on, in the pixels of a 1920 by 1080 stream, so that nothing hides anything else.

export const HUD_HEIGHT = 172;
export const VERSUS_WIDTH = 400;
export const PODIUM_WIDTH = 720;

/** FightingICE's 960 by 640 window, as OBS fits it to the stream. */
export const REAL_GAME = { left: 150, scale: 1080 / 640 };
