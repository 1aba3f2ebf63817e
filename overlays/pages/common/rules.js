// What the pages need to know of the game. Its stage has y growing downwards, and a box is
// [left, right, top, bottom].

export const STAGE_WIDTH = 960;
export const FLOOR = 640;
export const MAX_ENERGY = 300;
export const ULTIMATE = "STAND_D_DF_FC";
export const THROW = 4; // an attack's type

export const centreX = ([left, right]) => (left + right) / 2;
export const centreY = ([, , top, bottom]) => (top + bottom) / 2;

/** A row with no start-up still makes a one-point attack in the game, but it is no blow and is not drawn. */
export const isAttack = (move) => move.startup > 0 && move.attack[1] > move.attack[0];
