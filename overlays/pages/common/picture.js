// What the arena and the overlay agree on, in the pixels of a 1920 by 1080 stream, so that neither hides the other.

export const HUD_HEIGHT = 172;
export const VERSUS_WIDTH = 400;
export const PODIUM_WIDTH = 720;
