// The control page.

import { find, setText } from "../common/dom.js";
import { connect } from "../common/feed.js";
import { offerAddresses } from "./addresses.js";
import { Joystick } from "./joystick.js";
import { showMoves } from "./moves.js";
import { showPlayers, wirePlayers } from "./players.js";
import { showRunning, wireRunning } from "./running.js";
import { showStandings, wireStandings } from "./standings.js";
import { showHistory, showStatus } from "./status.js";
import { TuningForm } from "./tuning.js";
import { showVoting, wireVoting } from "./voting.js";

const REFUSAL_MS = 6000;
const OFFLINE = find("#offline").textContent;

let mayCommand = false;
let sheets;
let refusalTimer;

const send = connect("control", {
  hello({ may_command }) {
    mayCommand = may_command;
    find("#controls").disabled = !mayCommand;
    find("#watching").hidden = mayCommand;
  },
  idle({ error }) {
    setText(find("#offline"), error ? `The show has stopped. ${error}` : "No show is running.");
    joystick.enable(false);
  },
  sheets(pair) {
    sheets = pair;
  },
  snapshot(snapshot) {
    const { keyboard, agent_side } = snapshot.cast;
    setText(find("#offline"), OFFLINE);
    showStatus(snapshot);
    showHistory(snapshot);
    showVoting(snapshot);
    showPlayers(snapshot);
    showRunning(snapshot);
    showStandings(snapshot);
    tuning.show(snapshot);
    joystick.enable(keyboard && mayCommand);
    find("#play").hidden = !keyboard;
    if (keyboard && sheets) showMoves(sheets[2 - agent_side]);
  },
  refusal(reason) {
    const note = find("#refusal");
    setText(note, reason);
    note.hidden = false;
    clearTimeout(refusalTimer);
    refusalTimer = setTimeout(() => note.toggleAttribute("hidden", true), REFUSAL_MS);
    tuning.revert();
  },
});
const tuning = new TuningForm(send);
const joystick = new Joystick((keys) => send({ do: "hold_keys", keys }));
wireVoting(send);
wirePlayers(send);
wireRunning(send);
wireStandings(send);
offerAddresses();
