// The belt's queue and its holders.

import { create, find, setList, setText, tableRow } from "../common/dom.js";
import { send } from "./api.js";

function takeOutButton(name) {
  return Object.assign(create("button", "", name), { type: "button", onclick: () => send("remove", { name }) });
}

export function showBelt({ belt }) {
  find("#belt").hidden = !belt;
  if (!belt) return;
  setText(find("#queue-title"), belt.queue.length ? "Press a name to take it out of the queue." : "Nobody is waiting.");
  setList(find("#queue"), belt.queue, takeOutButton);
  const holders = belt.holders.map(({ name, since, defences }) => [[name, since, defences]]);
  const rows = holders.length ? [[["Holder", "Since", "Defences"], "th"], ...holders] : [];
  setList(find("#holders"), rows, (row) => tableRow(...row));
}
