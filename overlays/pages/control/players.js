// Who plays the next round, and the streamer's ghost.

import { find, setList, setText } from "../common/dom.js";
import { choose, send } from "./api.js";
import { onChoice, showValue } from "./fields.js";

const ROLES = ["agent", "opponent"];
const CHARACTER_SETTINGS = { agent: "character", opponent: "opponent_character" };
const USUAL_OPPONENT = "natural";
const LABELS = {
  human: "You",
  natural: "Lifelike",
  showman: "Acrobat",
  gbeai: "Study fighter: bold",
  rsfai: "Study fighter: careful",
  mctsai: "Always tries to win",
  masochist: "Always tries to lose",
  eai: "Keeps it level, gently",
  beai: "Keeps it level, fiercely",
  random: "Button masher",
};

export function label(player) {
  return LABELS[player] ?? player.replace(/^ghost:/, "Ghost of ").replace(/^rulebot-/, "Arcade, level ");
}

export function wirePlayers() {
  for (const role of ROLES) {
    onChoice(find(`#${role}`), ({ value }) => choose({ [role]: value }));
    onChoice(find(`#${role}-character`), ({ value }) => choose({ [CHARACTER_SETTINGS[role]]: value }));
  }
  find("#make-ghost").onclick = () => send("make_ghost");
  find("#hand-over").onclick = ({ target }) =>
    choose({ agent: target.value, ...(find("#opponent").value === "human" && { opponent: USUAL_OPPONENT }) });
}

function showCharacter(role, cast) {
  const menu = find(`#${role}-character`);
  setList(menu, cast.characters, ({ character, name }) => new Option(name, character));
  showValue(menu, cast[`${role}_character`] ?? "");
  // A ghost keeps the character that it learned.
  menu.hidden = cast.characters.length === 0 || cast[role].startsWith("ghost:");
}

export function showPlayers({ cast, chosen, ghost, research }) {
  for (const role of ROLES) {
    const menu = find(`#${role}`);
    setList(menu, cast[`${role}s`], (player) => new Option(research ? player : label(player), player));
    showValue(menu, cast[role]);
    showCharacter(role, cast);
  }
  setText(find("#opponent-refusal"), cast.refusal);
  find("#opponent-refusal").hidden = !cast.refusal;

  const isLearning = ghost.state === "learning";
  find("#make-ghost").disabled = isLearning;
  setText(find("#make-ghost"), isLearning ? "Learning…" : ghost.player ? "Renew my ghost" : "Make my ghost");
  const mayTakeOver = ghost.player && ghost.player !== cast.agent && !chosen.is_called;
  Object.assign(find("#hand-over"), { value: ghost.player, hidden: !mayTakeOver });
  setText(find("#ghost"), ghost.detail);
  Object.assign(find("#ghost"), { className: ghost.state, hidden: !ghost.detail });
}
