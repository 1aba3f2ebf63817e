// Which viewers are named on screen. Withheld names are fetched only while their list is unfolded.

import { create, find, setList, setText } from "../common/dom.js";
import { isLive } from "../common/feed.js";
import { ask, attempt } from "./api.js";

const REFRESH_MS = 1500;
const REASONS = { rude: "filtered", waiting: "new", hidden: "hidden" };

async function change(command, values, describe = () => "") {
  const hasWorked = await attempt(find("#names"), "", async () => describe(await ask(command, values)));
  await refresh(true);
  return hasWorked;
}

function row(text, note, ...actions) {
  const item = create("li", "row");
  item.append(create("bdi", "", text), create("small", "", note));
  for (const [label, act] of actions) {
    const button = Object.assign(create("button", "", label), { type: "button", onclick: act });
    button.setAttribute("aria-label", `${label} ${text}`);
    item.append(button);
  }
  return item;
}

function nameRow({ viewer, name, status, as }) {
  const decide = (hidden) => () => change("hide_viewer", { viewer, hidden });
  if (status === "shown") return row(name, "", ["Hide", decide(true)]);
  if (status === "hidden") return row(name, REASONS[status], ["Allow", decide(false)]);
  return row(name, `${REASONS[status]}: ${as}`, ["Allow", decide(false)], ["Hide", decide(true)]);
}

const wordRow = (word) => row(word, "", ["Remove", () => change("filter_word", { word, is_filtered: false })]);

async function refresh(isForced) {
  const now = await ask("names", { with_withheld: find("#names details").open });
  find("#names-off").setAttribute("aria-pressed", now.are_off);
  find("#approval").setAttribute("aria-pressed", now.needs_approval);
  const waiting = now.waiting_count ? `, ${now.waiting_count} waiting for you` : "";
  setText(find("#names summary"), `Withheld names (${now.withheld_count}${waiting}) and your words`);
  setList(find("#filtered-words"), now.words, wordRow);
  for (const [list, rows] of [
    [find("#recent-names"), now.recent],
    [find("#withheld-names"), now.withheld],
  ]) {
    // A list holds still under the pointer, or a click would hit somebody else.
    if (isForced || !list.matches(":hover, :focus-within")) setList(list, rows, nameRow);
  }
}

export function wireNames() {
  const isOn = (button) => button.getAttribute("aria-pressed") === "true";
  find("#names-off").onclick = ({ target }) => change("switch_names", { are_off: !isOn(target) });
  find("#approval").onclick = ({ target }) => change("approve_names", { needs_approval: !isOn(target) });
  find("#names details").ontoggle = () => refresh(true);
  find("#hiding").onsubmit = async (event) => {
    event.preventDefault();
    const [name, hidden] = [event.target.elements.viewer.value, event.submitter.value === "true"];
    const describe = (count) =>
      `${count === 1 ? "That viewer is" : `${count} viewers are`} ${hidden ? "hidden" : "allowed"}.`;
    if (await change("hide_name", { name, hidden }, describe)) event.target.reset();
  };
  find("#filtering").onsubmit = async (event) => {
    event.preventDefault();
    const word = event.target.elements.word.value.trim();
    if (word && (await change("filter_word", { word }))) event.target.reset();
  };
  // While crowdfight is away, the top of the page says so.
  setInterval(() => isLive() && !find("#controls").disabled && refresh().catch(() => {}), REFRESH_MS);
}
