// Draws a fight on a canvas. It knows nothing of where the frames come from.

import { clamp, FPS } from "../common/maths.js";
import { drawOpening, drawResult, drawWaiting, RESULT_TICKS } from "./banners.js";
import { drawBoxes } from "./boxes.js";
import { Camera } from "./camera.js";
import { eventsBetween } from "./events.js";
import { Fighter } from "./fighter/fighter.js";
import { drawTimer, Gauges } from "./hud.js";
import { HEIGHT, WIDTH } from "./paint.js";
import { drawPodium } from "./podium.js";
import { drawShot } from "./shots.js";
import { Sparks } from "./sparks.js";
import { Stage } from "./stage/stage.js";
import { drawUltimate } from "./ultimate.js";

const UNNAMED = [{ role: "agent" }, { role: "opponent" }];
const LONGEST_GAP = 30; // frames; after a longer one, as after a seek, nothing is carried over

function endingOf(role, verdict) {
  if (!verdict) return undefined;
  if (verdict.winner === role) return "won";
  if (verdict.knockout) return "knockedOut";
  return verdict.winner ? "lost" : "drew";
}

export class Arena {
  #context;
  #boxes;
  #stage = new Stage();
  #camera = new Camera();
  #tick;
  #frame;
  #fighters = [];
  #gauges;
  #sparks;
  #ultimate;
  #endedAt;

  /** The canvas may be any size at 16:9. */
  constructor(canvas, { boxes = false } = {}) {
    this.#context = canvas.getContext("2d", { alpha: false });
    this.#boxes = boxes;
  }

  /**
   * Draws a scene at `time`, in milliseconds on any clock. Every field of the scene is optional:
   * - `sheets`, `frame`: both characters' sheets, and one frame of a trace. Without them the stage is empty.
   * - `teams`: P1's and P2's `{role, name, wins, side, word, rate}`, of which only `role` is needed.
   * - `round`: `{frames, start_hp, number}`, for the timer and health bars. `number` may be left out.
   * - `verdict`: `{winner, knockout}` once the round is over. The winner is a role, or null.
   * - `interrupted`: the game is lost, so the stage stands empty and says so.
   * - `inLobby`: the overlay's card says what comes next, so an empty stage says nothing.
   */
  draw({ sheets, frame, teams = UNNAMED, round, verdict, interrupted, inLobby }, time) {
    const context = this.#context;
    const clock = this.#advance(time);
    const scene = { sheets, frame, teams, round, verdict };
    const fighting = sheets && frame && !interrupted;
    if (fighting) this.#update(scene, clock);

    context.setTransform(context.canvas.width / WIDTH, 0, 0, context.canvas.height / HEIGHT, 0, 0);
    context.lineCap = context.lineJoin = "round";
    this.#stage.draw(context, this.#camera, teams, clock);
    if (!fighting && inLobby) return;
    if (!fighting) return drawWaiting(context, interrupted);
    if (this.#ultimate) drawUltimate(context, this.#ultimate, clock.tick);
    this.#drawFight(frame, clock.tick);
    const overFor = clock.tick - this.#endedAt;
    const winner = teams.findIndex(({ role }) => role === verdict?.winner);
    if (winner >= 0) drawPodium(context, verdict.winner, winner, overFor - RESULT_TICKS);
    if (round) this.#drawHud(scene, clock);
    if (verdict) drawResult(context, verdict, overFor);
    else drawOpening(context, frame.frame, round?.number);
  }

  /** A tick is one frame's time. `ticks` is how many have passed since the last drawing. */
  #advance(time) {
    const tick = (time * FPS) / 1000;
    const ticks = clamp(tick - (this.#tick ?? tick), 0, LONGEST_GAP);
    if (tick < this.#tick) this.#frame = undefined;
    this.#tick = tick;
    return { tick, ticks };
  }

  #update({ sheets, frame, teams, verdict }, clock) {
    const gap = frame.frame - this.#frame?.frame;
    const continues = gap >= 0 && gap <= LONGEST_GAP && this.#fighters[0].role === teams[0].role;
    if (!continues) this.#startAfresh(teams);
    else if (gap > 0) for (const event of eventsBetween(this.#frame, frame)) this.#react(event, clock.tick);
    this.#frame = frame;
    this.#endedAt = verdict ? (this.#endedAt ?? clock.tick) : undefined;

    for (const [index, fighter] of this.#fighters.entries()) {
      const [player, rival] = [frame.players[index], frame.players[1 - index]];
      fighter.update({ player, rival, sheet: sheets[index], ending: endingOf(fighter.role, verdict) }, clock);
    }
    this.#camera.follow(this.#fighters, clock);
  }

  #startAfresh(teams) {
    this.#fighters = teams.map(({ role }) => new Fighter(role));
    this.#gauges = [new Gauges(0), new Gauges(1)];
    this.#sparks = new Sparks();
    this.#ultimate = this.#endedAt = undefined;
  }

  #react(event, tick) {
    const fighter = this.#fighters[event.player];
    if (event.kind === "ultimate") this.#ultimate = { fighter, player: event.player, born: tick };
    else this.#sparks.add(event, fighter.colour, tick);
    if (event.kind === "hit") {
      this.#fighters[1 - event.player].flash(tick);
      this.#camera.shake(clamp(event.damage * 0.5, 2, 22));
    }
  }

  #drawFight(frame, tick) {
    const context = this.#context;
    context.save();
    this.#camera.enterStage(context, tick);
    for (const fighter of this.#fighters) fighter.drawShadow(context);
    const attackerLast = [...this.#fighters].sort((a, b) => Boolean(a.strike) - Boolean(b.strike));
    for (const fighter of attackerLast) fighter.draw(context, tick);
    for (const shot of frame.projectiles) drawShot(context, shot, this.#fighters[shot.owner].colour, tick);
    this.#sparks.draw(context, tick);
    if (this.#boxes) drawBoxes(context, frame);
    context.restore();
  }

  #drawHud({ sheets, frame, teams, round }, clock) {
    const { players } = frame;
    for (const [index, gauges] of this.#gauges.entries()) {
      const { face } = this.#fighters[index];
      const side = { player: players[index], team: teams[index], sheet: sheets[index], face };
      gauges.draw(this.#context, { ...side, players, startHp: round.start_hp }, clock);
    }
    drawTimer(this.#context, round.frames - frame.frame - 1, round.number);
  }
}
