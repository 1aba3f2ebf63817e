// The survey's page. The server knows who is which, and says nothing of it until the result.

import { Screen } from "../replays/screen.js";

const POLL_MS = 1000;
const SLOTS = ["a", "b"];

const byId = (id) => document.getElementById(id);
const screens = SLOTS.map((slot) => new Screen(byId(slot)));
const choices = [...document.querySelectorAll("[data-slot]")];
let shownStep;

async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("The survey is not running. Answers already given are kept.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function allowAnswer(allowed) {
  for (const button of choices) button.disabled = !allowed;
}

async function showPair({ step, steps, mode }) {
  const scenes = await Promise.all(SLOTS.map((slot) => ask(`/clip/${step}/${slot}`)));
  const onSeen = () => allowAnswer(screens.every((screen) => screen.seen));
  for (const [index, screen] of screens.entries()) {
    screen.show(scenes[index], { loop: mode === "chat", onSeen });
    if (mode === "chat") screen.play();
  }
  allowAnswer(false);
  shownStep = step;
  byId("reason").value = "";
  byId("step").textContent = `Pair ${step + 1} of ${steps}`;
  byId("next").textContent = step + 1 < steps ? "Next pair" : "Show the result";
}

function showResult({ people, columns, rows }) {
  for (const screen of screens) screen.pause();
  shownStep = undefined;
  const row = (kind, cells) => {
    const line = document.createElement("tr");
    line.append(...cells.map((textContent) => Object.assign(document.createElement(kind), { textContent })));
    return line;
  };
  document.querySelector("table").replaceChildren(row("th", columns), ...rows.map((cells) => row("td", cells)));
  byId("people").textContent = `Thank you. ${people} ${people === 1 ? "person has" : "people have"} answered.`;
}

/** Every request is answered with the view that follows from it. */
async function update(path, body) {
  try {
    const view = await ask(path, body);
    if (view.result) showResult(view.result);
    else if (view.step !== shownStep) await showPair(view);
    document.body.dataset.mode = view.mode;
    byId("question").hidden = Boolean(view.result);
    byId("result").hidden = !view.result;
    byId("count").textContent = view.notice;
    byId("trouble").textContent = "";
  } catch (error) {
    byId("trouble").textContent = error.message;
  }
}

for (const button of choices) {
  button.onclick = () =>
    update("/answer", { step: shownStep, slot: button.dataset.slot, reason: byId("reason").value });
}
byId("next").onclick = () => update("/next", { step: shownStep });
byId("another").onclick = () => update("/another", {});

do {
  await update("/view");
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
} while (document.body.dataset.mode !== "page");
