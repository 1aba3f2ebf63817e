// The steps before a first show. Each is checked as it is done.

import { create, find, itemWithBoldStart, setList } from "../../common/dom.js";
import { ask, attempt, onSubmit } from "../api.js";
import { onChoice } from "../fields.js";

const step = (name) => find(`#${name}-step`);
const [chatStep, channelStep, youtubeStep, obsStep, kindStep] = ["chat", "channel", "youtube", "obs", "kind"].map(step);
const { channel } = channelStep.elements;
const { video, key } = youtubeStep.elements;
const { password, address } = obsStep.elements;
const { delay } = step("delay").elements;

const lastSaved = new Map();
let isLive = false;

const laterIfLive = (otherwise) => (isLive ? "It applies from the next show." : otherwise);

function checkChannel() {
  return attempt(channelStep, "Joining its chat. A name that does not exist takes 20 seconds to tell.", async () => {
    await ask("try_channel", { channel: channel.value });
    if (channelStep.contains(document.activeElement)) password.focus();
    return `Connected. ${laterIfLive("Type something in your chat, and it appears here.")}`;
  });
}

function checkYouTube() {
  return attempt(youtubeStep, "Asking YouTube", async () => {
    const found = await ask("try_youtube", { video: video.value.trim(), key: key.value.trim() });
    key.value = "";
    return `${found} ${laterIfLive("Saved.")}`;
  });
}

const CHATS = [
  { form: channelStep, field: channel, check: checkChannel, settings: () => ["channel"] },
  {
    form: youtubeStep,
    field: video,
    check: checkYouTube,
    settings: () => (key.disabled ? ["youtube"] : ["youtube", "youtube_key"]),
  },
];

/** For somebody who types a channel and goes straight on to Go live. Returns false if it is wrong. */
export async function checkWhatWasTyped() {
  for (const { field, check } of CHATS) {
    if (!["", lastSaved.get(field)].includes(field.value.trim()) && !(await check())) return false;
  }
  return true;
}

export function openSetup() {
  if (!channel.value) channel.focus();
  attempt(obsStep, "Looking for OBS", () => ask("look_for_obs"));
}

function wireChat({ form, field, check, settings }) {
  form.onsubmit = (event) => {
    event.preventDefault();
    check();
  };
  find(".remove", form).onclick = () =>
    attempt(form, "", async () => {
      await ask("save", { changes: Object.fromEntries(settings().map((name) => [name, ""])) });
      field.value = "";
      return `Removed. ${laterIfLive("")}`;
    });
}

export function wireSetup() {
  for (const chat of CHATS) wireChat(chat);
  onSubmit(obsStep, "Adding the show", async () => {
    const done = await ask("add_to_obs", { address: address.value.trim(), password: password.value });
    password.value = "";
    (find(":checked", kindStep) ?? find("input", kindStep)).focus();
    return done;
  });
  onChoice(delay, ({ value }) =>
    attempt(delay.form, "Saving", () => ask("save", { changes: { delay: value } }).then(() => "Saved.")),
  );
  onChoice(kindStep, async ({ value }) => {
    const isSaved = await attempt(kindStep, "Saving", async () => {
      await ask("save", { changes: { show: value } });
      return isLive ? "Saved. It applies from the next round." : "Saved. Press Go live, or Rehearse first.";
    });
    if (!isSaved) lastSaved.delete("kind"); // so that the saved one is shown again
  });
}

function kindChoice({ name, label, hint }) {
  const choice = create("label", "", ` ${hint}`);
  choice.prepend(
    Object.assign(create("input", ""), { type: "radio", name: "show", value: name }),
    create("b", "", label),
  );
  return choice;
}

/** What somebody has typed stays, until another value is saved. */
function showSaved(field, value) {
  if (lastSaved.get(field) !== value && (value !== null || lastSaved.has(field))) field.value = value ?? "";
  lastSaved.set(field, value);
}

function showFixed(fields, place, placeholder) {
  for (const field of fields) {
    field.disabled = Boolean(place);
    if (placeholder !== undefined) field.placeholder = place ? `Set by ${place}` : placeholder;
  }
}

export function showSetup({ fixed_by, has_obs_password, has_youtube_key, chat, running, ...saved }) {
  isLive = running === "live";
  showSaved(channel, saved.channel);
  showSaved(video, saved.youtube);
  showSaved(address, saved.obs);
  if (![...delay.options].some(({ value }) => value === saved.delay))
    delay.add(new Option(`${saved.delay} seconds`, saved.delay));
  showSaved(delay, saved.delay);
  showFixed([delay], fixed_by.delay);
  setList(find("#kinds"), saved.kinds, kindChoice);
  if (lastSaved.get("kind") !== saved.kind_of_show) {
    for (const radio of kindStep.elements.show) radio.checked = radio.value === saved.kind_of_show;
  }
  lastSaved.set("kind", saved.kind_of_show);
  showFixed([channel], fixed_by.channel);
  showFixed([video], fixed_by.youtube);
  showFixed([key], fixed_by.youtube_key, has_youtube_key ? "The key is saved" : "Paste the key");
  find(".remove", channelStep).hidden = !saved.channel;
  find(".remove", youtubeStep).hidden = !saved.youtube;
  showFixed([address], fixed_by.obs);
  showFixed([password], fixed_by.obs_password, has_obs_password ? "The password is saved" : "Its password");
  showFixed(kindStep.elements.show, fixed_by.show);
  const steps = [
    [chatStep, saved.channel || saved.youtube, fixed_by.channel],
    [obsStep, saved.obs, fixed_by.obs],
    [kindStep, saved.kind_of_show, fixed_by.show],
  ];
  for (const [panel, value, place] of steps) {
    panel.classList.toggle("done", Boolean(value));
    find("h2", panel).dataset.note = place ? `set by ${place}, which wins` : "";
  }
  setList(find("#chat-preview"), chat, ({ name, text }) => itemWithBoldStart(name, text));
}
