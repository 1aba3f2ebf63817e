import words from "../words.js";

/** The text for `key` in the words file, with its {blanks} filled in. */
export const say = (key, blanks = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

export const signed = (number) => (number < 0 ? `−${-number}` : number > 0 ? `+${number}` : "0");

export const grouped = (number) => number.toLocaleString();
