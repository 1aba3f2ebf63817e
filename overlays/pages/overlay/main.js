// The /overlay page.

import { find, loadFonts, sayAll } from "../common/dom.js";
import { connect } from "../common/feed.js";
import { hasCalls, invitedOf, teamsOf } from "../common/teams.js";
import { Speaker } from "../sound/speaker.js";
import { showAgent } from "./agent.js";
import { showPrompt } from "./calls/prompt.js";
import { showCard, showSides } from "./calls/standing.js";
import { fitTexts } from "./fitting.js";
import { moveLabels, showLabels } from "./labels.js";
import { showLobby } from "./lobby.js";
import { showMeter } from "./meter.js";
import { showNotices } from "./notices.js";
import { options } from "./options.js";
import { chooseLayout, placeAll } from "./placing.js";
import { showRaid } from "./raid.js";
import { showVerdict } from "./verdict.js";
import { VoterFeed } from "./voters.js";

const DESIGN_WIDTH = 1920;

const { style, dataset } = document.body;
const feeds = [".voters.left", ".voters.right"].map((selector) => new VoterFeed(find(selector)));
const speaker = new Speaker();
const newest = { history: [] };

function show(present) {
  const [teams, invited] = [teamsOf(present), invitedOf(present)];
  chooseLayout(present);
  for (const [index, half] of [".left", ".right"].entries()) {
    for (const element of document.querySelectorAll(half)) element.dataset.role = teams[index].role;
    feeds[index].show(present, invited[index]);
  }
  showMeter(present, invited);
  find("#agent").hidden = !present.research;
  if (present.research) showAgent(present, newest.history);
  showNotices(present, teams, newest);
  showLobby(present, teams);
  showVerdict(present, teams);
  if (hasCalls(present)) showPrompt(present);
  showSides(present);
  showCard(present);
  showRaid(present, teams);
  showLabels(present, teams);
  fitTexts();
  placeAll(present, teams, newest.frame);
  followFighters();
}

function followFighters() {
  const isFollowing = dataset.game === "real" && newest.frame !== undefined;
  find("#labels").classList.toggle("shown", isFollowing);
  if (isFollowing) moveLabels(newest.frame);
}

function fitWindow() {
  style.setProperty("--fit", innerWidth / DESIGN_WIDTH);
}

style.setProperty("--scale", options.scale);
addEventListener("resize", fitWindow);
fitWindow();
sayAll();
await loadFonts();
const send = connect(options.preview ? "preview" : "overlay", {
  hello: () => speaker.report(send, { afresh: true }),
  idle: () => Object.assign(newest, { frame: undefined }),
  sheets: (sheets) => Object.assign(newest, { sheets }),
  history: (history) => Object.assign(newest, { history }),
  present(present) {
    speaker.report(send);
    speaker.hearPresent(present);
    show(present);
  },
  frame(frame) {
    speaker.hearFrame(frame);
    newest.frame = frame;
    followFighters();
  },
  ...(options.sound && { speaker: ({ is_you }) => speaker.setChosen(is_you) }),
});
