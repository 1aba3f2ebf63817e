// The survey's page. The server knows who is which, and says nothing of it until the result.

import { find, setText, tableRow } from "../common/dom.js";
import { Screen } from "../replays/screen.js";

const POLL_MS = 1000;
const SLOTS = ["a", "b"];
const LEAST_WATCHED = 0.75; // of each round

const screens = SLOTS.map((slot) => new Screen(find(`#${slot}`)));
const choices = [...document.querySelectorAll("[data-slot]")];
let current = {}; // the view whose pair is on the screens
let isSending = false;

async function ask(path, body) {
  const response = await fetch(path, body && { method: "POST", body: JSON.stringify(body) }).catch(() => {
    throw new Error("The survey is not running. Answers already given are kept.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** What was typed and watched outlasts a reload. */
function keepDraft() {
  const draft = { shown: current.shown, reason: find("#reason").value, watched: screens.map(({ watched }) => watched) };
  sessionStorage.setItem("draft", JSON.stringify(draft));
}

function showProgress() {
  const left = SLOTS.map((slot, index) => [slot.toUpperCase(), screens[index].secondsUntil(LEAST_WATCHED)]);
  const parts = left.filter(([, seconds]) => seconds > 0).map(([slot, seconds]) => `${seconds} s more of ${slot}`);
  setText(find("#to-watch"), parts.length > 0 ? `To answer, watch ${parts.join(" and ")}.` : "");
  for (const button of choices) button.disabled = isSending || parts.length > 0;
}

async function showPair(view) {
  const { step, steps, mode, shown, quality } = view;
  const scenes = await Promise.all(SLOTS.map((slot) => ask(`/clip/${step}/${slot}`)));
  const stored = JSON.parse(sessionStorage.getItem("draft"));
  const draft = stored?.shown === shown ? stored : { reason: "", watched: [0, 0] };
  for (const [index, screen] of screens.entries()) {
    screen.show(scenes[index], { loop: mode === "chat", watched: draft.watched[index], onFrame: showProgress });
    if (mode === "chat") screen.play();
  }
  current = view;
  find("#reason").value = draft.reason;
  for (const element of document.querySelectorAll(".quality")) setText(element, quality);
  setText(find("#step"), `Pair ${step + 1} of ${steps}`);
  setText(find("#next"), step + 1 < steps ? "Next pair" : "Show the result");
  showProgress();
  scrollTo(0, 0);
}

function showResult({ title, people, columns, rows }) {
  for (const screen of screens) screen.pause();
  current = {};
  find("table").replaceChildren(tableRow(columns, "th"), ...rows.map((cells) => tableRow(cells)));
  setText(find("#result h1"), title);
  setText(find("#people"), `Thank you. ${people} ${people === 1 ? "person has" : "people have"} answered.`);
}

/** Every request is answered with the view that follows from it. Returns whether that came. */
async function update(path, body) {
  try {
    const view = await ask(path, body);
    if (view.result) showResult(view.result);
    else if (view.shown !== current.shown) await showPair(view);
    document.body.dataset.mode = view.mode;
    find("#question").hidden = Boolean(view.result);
    find("#result").hidden = !view.result;
    setText(find("#count"), view.notice);
    setText(find("#trouble"), "");
    return true;
  } catch (error) {
    setText(find("#trouble"), error.message);
    if (body) find("#trouble").scrollIntoView();
    return false;
  }
}

async function answer(slot) {
  const { step, shown } = current;
  isSending = true;
  showProgress();
  const isSaved = await update("/answer", { step, shown, slot, reason: find("#reason").value });
  setText(find("#saved"), isSaved && current.shown ? `Your answer to pair ${step + 1} is saved.` : "");
  isSending = false;
  showProgress();
}

for (const button of choices) button.onclick = () => answer(button.dataset.slot);
// The second click of a double click would close the next pair too.
find("#next").onclick = ({ detail }) => detail > 1 || update("/next", { step: current.step });
find("#another").onclick = () => update("/another", {});
// A phone may discard a hidden page without a word, so it is kept as the page is hidden.
document.addEventListener("visibilitychange", () => current.shown && keepDraft());

do {
  await update("/view");
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
} while (document.body.dataset.mode !== "page");
