// Asking the app. The launcher hands this run's key over in the address, and every tab of this browser shares it.

import { find, setText } from "../../common/dom.js";

const GONE = "crowdfight does not answer. Start it again.";

let wrongKey;

export function takeKey() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  localStorage.setItem("key", key);
  history.replaceState(null, "", "/");
}

export const hasKey = () => ![null, wrongKey].includes(localStorage.getItem("key"));

/** Returns the command's answer, or throws a sentence. With a `file`, the values go in the address. */
export async function ask(command, values = {}, file = undefined) {
  const key = localStorage.getItem("key");
  const response = await fetch(`/app/${command}${file ? `?${new URLSearchParams(values)}` : ""}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}`, "Content-Type": file ? "application/octet-stream" : "application/json" },
    body: file ?? JSON.stringify(values),
  }).catch(() => Promise.reject(Error(GONE)));
  if (response.status === 403) wrongKey = key;
  if (!response.ok) throw Error("That did not work. Start crowdfight again, and use the page that it opens.");
  const { answer, refusal } = await response.json();
  if (refusal) throw Error(refusal);
  return answer;
}

/** Shows `meanwhile` in the element's `.answer`, and then what `work` returns or throws. Returns whether it worked. */
export async function attempt(element, meanwhile, work) {
  const output = find(".answer", element);
  const turn = Symbol();
  const show = (state, text) => {
    if (output.turn !== turn) return; // a later attempt has taken over
    output.dataset.state = state;
    setText(output, text ?? "");
  };
  output.turn = turn;
  show("waiting", meanwhile);
  try {
    show("done", await work());
    return true;
  } catch (error) {
    show("failed", error.message);
    return false;
  }
}

export function onSubmit(form, meanwhile, work) {
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(form, meanwhile, () => work(form.elements));
  };
}
