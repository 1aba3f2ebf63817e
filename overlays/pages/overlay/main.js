// The /overlay page.

import { find, sayAll } from "../common/dom.js";
import { connect } from "../common/feed.js";
import { teamsOf } from "../common/teams.js";
import { showAgent } from "./agent.js";
import { showLobby } from "./lobby.js";
import { showMeter } from "./meter.js";
import { showNotices } from "./notices.js";
import { options } from "./options.js";
import { showVerdict } from "./verdict.js";
import { VoterFeed } from "./voters.js";

const DESIGN_WIDTH = 1920;

const { style, dataset } = document.body;
const feeds = [".voters.left", ".voters.right"].map((selector) => new VoterFeed(find(selector)));

function show(snapshot) {
  const teams = teamsOf(snapshot);
  const overArena = options.preview || !snapshot.real_game;
  dataset.corner = options.corner ?? (overArena ? "bottom" : "top");
  for (const [index, half] of [".left", ".right"].entries()) {
    for (const element of document.querySelectorAll(half)) element.dataset.role = teams[index].role;
    feeds[index].show(snapshot, teams[index]);
  }
  showMeter(snapshot, teams);
  find("#agent").hidden = !snapshot.research;
  if (snapshot.research) showAgent(snapshot);
  showNotices(snapshot, teams);
  showLobby(snapshot, teams);
  showVerdict(snapshot, teams, overArena);
}

function fit() {
  style.setProperty("--fit", innerWidth / DESIGN_WIDTH);
}

dataset.layout = options.layout;
style.setProperty("--scale", options.scale);
addEventListener("resize", fit);
fit();
sayAll();
// Text is measured to make it fit, so the fonts must be there first.
await Promise.allSettled([...document.fonts].map((font) => font.load()));
connect(options.preview ? "preview" : "overlay", { snapshot: show });
