// The three steps before a first show. Each is checked as it is done.

import { create, find, setList } from "../../common/dom.js";
import { ask, attempt, onSubmit } from "./ask.js";

const [channelStep, obsStep, kindStep] = ["channel", "obs", "kind"].map((name) => find(`#${name}-step`));
const { channel } = channelStep.elements;
const { password, address } = obsStep.elements;

const lastSaved = new Map();
let isLive = false;

/** For somebody who types a channel and goes straight on to Go live. Returns false if it is wrong. */
export const checkWhatWasTyped = () => ["", lastSaved.get(channel)].includes(channel.value.trim()) || checkChannel();

function checkChannel() {
  return attempt(channelStep, "Joining its chat. A name that does not exist takes 20 seconds to tell.", async () => {
    await ask("try_channel", { channel: channel.value });
    password.focus();
    return `Connected. ${isLive ? "It applies from the next show." : "Type something in your chat, and it appears here."}`;
  });
}

export function openSetup() {
  if (!channel.value) channel.focus();
  attempt(obsStep, "Looking for OBS", () => ask("look_for_obs"));
}

export function wireSetup() {
  channelStep.onsubmit = (event) => {
    event.preventDefault();
    checkChannel();
  };
  onSubmit(obsStep, "Adding the show", async () => {
    const done = await ask("add_to_obs", { address: address.value.trim(), password: password.value });
    password.value = "";
    (find(":checked", kindStep) ?? find("input", kindStep)).focus();
    return done;
  });
  kindStep.onchange = ({ target }) =>
    attempt(kindStep, "Saving", async () => {
      await ask("save", { changes: { show: target.value } });
      return isLive ? "Saved. It applies from the next round." : "Saved. Press Go live, or Rehearse first.";
    });
}

/** What somebody has typed stays, until another value is saved. */
function showSaved(field, value) {
  if (lastSaved.get(field) !== value && value !== null) field.value = value;
  lastSaved.set(field, value);
}

function showFixed(fields, place, placeholder) {
  for (const field of fields) {
    field.disabled = Boolean(place);
    if (placeholder !== undefined) field.placeholder = place ? `Set by ${place}` : placeholder;
  }
}

function describeMessage({ name, text }) {
  const item = create("li", "", ` ${text}`);
  item.prepend(create("b", "", name));
  return item;
}

export function showSetup({ fixed_by, has_obs_password, chat, running, ...saved }) {
  isLive = running === "live";
  showSaved(channel, saved.channel);
  showSaved(address, saved.obs);
  showSaved(kindStep.elements.show, saved.kind_of_show);
  showFixed([channel], fixed_by.channel);
  showFixed([address], fixed_by.obs);
  showFixed([password], fixed_by.obs_password, has_obs_password ? "The password is saved" : "Its password");
  showFixed(kindStep.elements.show, fixed_by.show);
  const steps = [
    [channelStep, saved.channel, fixed_by.channel],
    [obsStep, saved.obs, fixed_by.obs],
    [kindStep, saved.kind_of_show, fixed_by.show],
  ];
  for (const [step, value, place] of steps) {
    step.classList.toggle("done", Boolean(value));
    find("h2", step).dataset.note = place ? `set by ${place}, which wins` : "";
  }
  setList(find("#chat-preview"), chat, describeMessage);
}
