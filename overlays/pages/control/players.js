// Who plays the next round, and the streamer's ghost.

import { find, setList, setText } from "../common/dom.js";
import { showValue } from "./fields.js";

const ROLES = ["agent", "opponent"];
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

export function wirePlayers(sendAtOnce) {
  const send = (command) => {
    const endsTournament = find("#format").elements.tournament.value === "true";
    const isWanted = !endsTournament || confirm("Leave the tournament, and play single matches?");
    if (isWanted) sendAtOnce(command);
    return isWanted;
  };
  for (const role of ROLES) {
    find(`#${role}`).onchange = ({ target }) => send({ do: `choose_${role}`, player: target.value });
    find(`#${role}-character`).onchange = ({ target }) =>
      send({ do: "choose_character", role, character: target.value });
  }
  find("#make-ghost").onclick = () => sendAtOnce({ do: "make_ghost" });
  find("#hand-over").onclick = ({ target }) => {
    if (!send({ do: "choose_agent", player: target.value })) return;
    if (find("#opponent").value === "human") sendAtOnce({ do: "choose_opponent", player: USUAL_OPPONENT });
  };
}

function showCharacter(role, cast) {
  const menu = find(`#${role}-character`);
  setList(menu, cast.characters, ({ character, name }) => new Option(name, character));
  showValue(menu, cast[`${role}_character`] ?? "");
  // A ghost keeps the character that it learned.
  menu.hidden = cast.characters.length === 0 || cast[role].startsWith("ghost:");
}

export function showPlayers({ cast, ghost, research }) {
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
  Object.assign(find("#hand-over"), { value: ghost.player, hidden: !ghost.player || ghost.player === cast.agent });
  setText(find("#ghost"), ghost.detail);
  Object.assign(find("#ghost"), { className: ghost.state, hidden: !ghost.detail });
}
