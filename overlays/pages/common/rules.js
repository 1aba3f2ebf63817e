// What the pages need to know of the game. Its stage has y growing downwards, and a box is
// [left, right, top, bottom].

import { FPS } from "./maths.js";

export const STAGE_WIDTH = 960;
export const FLOOR = 640;
export const MAX_ENERGY = 300;
export const ULTIMATE = "STAND_D_DF_FC";
export const THROW = 4; // an attack's type

export const centreX = ([left, right]) => (left + right) / 2;
export const centreY = ([, , top, bottom]) => (top + bottom) / 2;

/** A row with no start-up still makes a one-point attack in the game, but it is no blow and is not drawn. */
export const isAttack = (move) => move.startup > 0 && move.attack[1] > move.attack[0];

const MIRRORED = { "→": "←", "←": "→", "↘": "↙", "↙": "↘" };

/** Keys that are written for facing right, as a fighter who may be facing left must press them. */
export const facing = (keys, facesRight) => (facesRight ? keys : keys.replace(/[→←↘↙]/g, (arrow) => MIRRORED[arrow]));

export const secondsLeft = (frames, frame) => Math.ceil(Math.max(frames - frame - 1, 0) / FPS);
