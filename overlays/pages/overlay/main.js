// The /overlay page.

import { find, loadFonts } from "../common/dom.js";
import { connect } from "../common/feed.js";
import { crowdNotice, LANGUAGE } from "../common/say.js";
import { teamsOf } from "../common/teams.js";
import { Speaker } from "../sound/speaker.js";
import { showAgent } from "./agent.js";
import * as belt from "./calls/belt.js";
import * as ladder from "./calls/ladder.js";
import { showProgress, showPrompt } from "./calls/prompt.js";
import { Card } from "./card.js";
import { fitTexts } from "./fitting.js";
import { moveLabels, showLabels } from "./labels.js";
import { answersOf, asidesOf, troublesOf } from "./notices.js";
import { options } from "./options.js";
import { write } from "./phrases.js";
import { chooseLayout, placeAll } from "./placing.js";
import { showMessage, Ticker } from "./ticker.js";
import { cardOf } from "./votes/cards.js";
import { messagesOf } from "./votes/messages.js";
import { showMeter } from "./votes/meter.js";

const [speaker, card, ticker] = [new Speaker(), new Card(), new Ticker()];
const newest = { history: [] };

const kindOf = (present) => (present.ladder ? ladder : present.belt ? belt : { cardOf, messagesOf });

function chooseMessage(present) {
  const { urgent, passing, standing } = kindOf(present).messagesOf(present, newest);
  const troubles = troublesOf(present).filter(Boolean);
  return ticker.choose(present, {
    urgent: urgent.filter(Boolean),
    passing: [...answersOf(present), ...passing].filter(Boolean),
    standing: troubles.length > 0 ? troubles : [...standing, ...asidesOf(present)].filter(Boolean),
  });
}

function show(present) {
  const teams = teamsOf(present);
  chooseLayout(present);
  for (const [index, half] of [".left", ".right"].entries()) {
    for (const element of document.querySelectorAll(half)) element.dataset.role = teams[index].role;
  }
  showMeter(present);
  showPrompt(present);
  showProgress(present);
  if (document.body.classList.toggle("research", present.research)) showAgent(present, newest.history);
  const notice = crowdNotice(present.source);
  find("#source").hidden = !notice;
  write(find("#source"), notice);
  showMessage(chooseMessage(present));
  card.show(present, present.verdict || present.stage.name === "lobby" ? kindOf(present).cardOf(present) : undefined);
  showLabels(present, teams);
  fitTexts();
  placeAll(present, teams);
  followFighters();
}

function followFighters() {
  const isFollowing = document.body.dataset.game === "real" && newest.frame !== undefined;
  find("#labels").classList.toggle("shown", isFollowing);
  if (isFollowing) moveLabels(newest.frame);
}

document.documentElement.lang = LANGUAGE;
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
