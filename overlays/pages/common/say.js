import words from "../words.js";

export const LANGUAGE = words.language;

/** The line for `key` in the words file, with its {blanks} still in it. */
export const lineOf = (key) => words[key];

/** That line with its blanks filled in. */
export const say = (key, blanks = {}) => lineOf(key).replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

const NOTICES = { rehearsal: "simulated", replay: "replayed" };

/** What is said of a show's crowd, so that one that is not live does not pass for one. Empty if it is live. */
export const crowdNotice = (source) => (NOTICES[source] ? say(NOTICES[source]) : "");

export const signed = (number) => (number < 0 ? `−${-number}` : number > 0 ? `+${number}` : "0");

export const grouped = (number) => number.toLocaleString(LANGUAGE);
