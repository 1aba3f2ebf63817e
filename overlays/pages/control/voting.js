// The buttons that steer the votes and the rehearsal.

import { create, find, setList, setText } from "../common/dom.js";
import { hasCalls, teamsOf } from "../common/teams.js";
import { send } from "./api.js";
import { showValue } from "./fields.js";

const buttonsIn = (selector) => document.querySelectorAll(`${selector} button`);
const press = (button, pressed) => button.setAttribute("aria-pressed", pressed);

const percent = find("#percent");
const showPercent = () => setText(find("#pins output"), `${percent.value}%`);

/** The simulated crowd goes home, or it would outvote the streamer. */
async function callAlone(text) {
  if (!find('#crowds [value="empty"]').matches('[aria-pressed="true"]')) {
    await send("choose_crowd", { crowd: "empty" });
    await send("reset");
  }
  await send("say", { text });
}

export function wireVoting() {
  for (const command of ["resume", "pause", "reset"]) find(`#${command}`).onclick = () => send(command);

  const pin = (side) => send("pin", { side, percent: percent.valueAsNumber });
  for (const button of buttonsIn("#pins")) button.onclick = () => pin(button.value);
  percent.oninput = showPercent;
  percent.onchange = () => find('#pins [aria-pressed="true"]')?.click();

  for (const button of buttonsIn("#crowds")) button.onclick = () => send("choose_crowd", { crowd: button.value });
  for (const button of buttonsIn("#fakes")) button.onclick = () => send("fake_support", { kind: button.value });
  for (const button of buttonsIn("#quick-calls")) button.onclick = () => callAlone(button.value);
  find("#quick-votes").onclick = ({ target }) => {
    if (target.matches("button")) send("say", { text: target.textContent });
  };
  find("#chat").onsubmit = (event) => {
    event.preventDefault();
    send("say", { text: event.target.elements.text.value });
    event.target.reset();
  };
}

function voteButton([role, word]) {
  const button = create("button", "vote", word);
  button.dataset.role = role;
  return button;
}

export function showVoting(snapshot) {
  const { override, voting, source, rehearsal_crowd } = snapshot;
  press(find("#resume"), override === null);
  press(find("#pause"), override?.side === null);
  for (const button of buttonsIn("#pins")) {
    setText(button, voting[`${button.value}_word`]);
    press(button, override?.side === button.value);
  }
  if (override?.side) showValue(percent, override.percent);
  showPercent();

  find("#rehearsal").hidden = source !== "rehearsal";
  find("#quick-calls").hidden = !hasCalls(snapshot);
  for (const button of buttonsIn("#quick-calls")) button.disabled = !(snapshot.call || snapshot.closed_call);
  const votes = teamsOf(snapshot).map(({ role, word }) => [role, word]);
  if (hasCalls(snapshot)) votes.push(["", "!join"]);
  setList(find("#quick-votes"), votes, voteButton);
  for (const button of buttonsIn("#crowds")) press(button, button.value === rehearsal_crowd);
}
