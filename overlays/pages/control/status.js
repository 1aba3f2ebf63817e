// How the show is doing: its connections, its totals, and F and the lead over time.

import { leadRange, plot } from "../common/chart.js";
import { create, find, setList, setText } from "../common/dom.js";
import { grouped, signed } from "../common/say.js";

const PARTS = {
  chat: "Chat",
  twitch: "Twitch",
  youtube: "YouTube",
  game: "Game",
  obs: "OBS",
  journal: "Journal",
  standings: "Standings",
  names: "Names",
  score: "Your score",
};
const STATES = { starting: "starting", ok: "OK", degraded: "limited", lost: "lost" };
const SHORTEST_CHART = 60; // seconds

function describeHealth([part, { state, detail }]) {
  const item = create("li", state, `${PARTS[part] ?? part} ${STATES[state]}`);
  if (detail) item.append(create("span", "", detail));
  item.title = detail;
  return item;
}

export function showStatus({ health, votes, last_message_age, dropped_messages, frames, late_frames }) {
  setList(find("#health"), Object.entries(health), describeHealth);
  const totals = [
    `Votes: ${grouped(votes)}`,
    `Last message: ${last_message_age === null ? "none yet" : `${Math.round(last_message_age)} s ago`}`,
    `Dropped messages: ${grouped(dropped_messages)}`,
    `Late frames: ${grouped(late_frames)} of ${grouped(frames)}`,
  ];
  setText(find("#totals"), totals.join("  ·  "));
}

export function showHistory({ time, f, lead, target_lead, skill, cast, research }, history) {
  const moments = [...history, { time, f, lead, target_lead }];
  const span = Math.max(SHORTEST_CHART, time - moments[0].time);
  const line = (field, range) =>
    moments
      .filter((moment) => moment[field] !== null)
      .map((moment) => [1 - (time - moment.time) / span, moment[field] / range]);
  const range = leadRange(moments);
  // F is drawn upside down, so that in both charts up is good for the agent.
  plot(find("#f-chart .target"), line("f", -1.1));
  plot(find("#lead-chart .target"), research && skill === null ? line("target_lead", range) : []);
  plot(find("#lead-chart .lead"), line("lead", range));

  setText(find("#f-chart output"), research ? `F ${signed(Number(f.toFixed(2)))}` : "");
  setText(find("#f-chart span"), `Last ${Math.round(span / 60)} min. Up helps ${cast.agent_name}`);
  setText(find("#lead-chart output"), `${signed(lead)} HP`);
  const aim =
    skill === null ? `aims for ${signed(Math.round(target_lead))} (dashed)` : `is at skill ${skill.toFixed(1)}`;
  setText(find("#lead-chart span"), research ? `${cast.agent_name} ${aim}` : `Up means ${cast.agent_name} leads`);
}
