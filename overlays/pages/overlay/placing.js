// Where the panel and the cards stand. An area is {left, right, top, bottom}, in the pixels of a 1920-wide stream.

import { find } from "../common/dom.js";
import { clamp } from "../common/maths.js";
import { PODIUM_WIDTH, REAL_GAME, VERSUS_WIDTH } from "../common/picture.js";
import { hasCalls } from "../common/teams.js";
import { areaOnScreen } from "./labels.js";
import { options } from "./options.js";

const TOP = 224; // both games' health bars, and the callout, are above this
const EDGE = 24;
const GAP = 12;
const COMPACT_PROMPT = 0.5; // of its full size

const [screen, panel] = [find("#screen"), find("#panel")];

function setPixels(element, lengths) {
  for (const [name, length] of Object.entries(lengths)) element.style[name] = `${Math.round(length)}px`;
}

/** The game's picture below the health bars, less `left` and `right`. */
function pictureWithout([left, right]) {
  return { left: left + EDGE, right: screen.offsetWidth - right - EDGE, top: TOP, bottom: screen.offsetHeight - EDGE };
}

/** How much of each side the arena fills with a fighter's portrait. */
function portraitsOf({ stage, verdict }, teams) {
  if (stage.name === "lobby") return [VERSUS_WIDTH, VERSUS_WIDTH];
  return teams.map(({ role }) => (role === verdict?.winner ? PODIUM_WIDTH : 0));
}

/** Returns the area that it takes. */
function placePanel({ left, right, top, bottom }, corner, largest) {
  const across = corner.endsWith("left") ? 0 : corner.endsWith("right") ? 1 : 0.5;
  const down = corner.startsWith("top") ? 0 : 1;
  const scale = Math.min(largest, (right - left) / panel.offsetWidth, (bottom - top) / panel.offsetHeight);
  const [x, y] = [left + across * (right - left), down ? bottom : top];
  setPixels(panel, { left: x, top: y });
  panel.style.transform = `scale(${scale}) translate(${-100 * across}%, ${-100 * down}%)`;
  const [width, height] = [panel.offsetWidth * scale, panel.offsetHeight * scale];
  const [panelLeft, panelTop] = [x - across * width, y - down * height];
  return { left: panelLeft, right: panelLeft + width, top: panelTop, bottom: panelTop + height };
}

/** The four areas around `obstacle`. They overlap, and some may be empty. */
function around(area, obstacle) {
  return [
    { ...area, bottom: Math.min(area.bottom, obstacle.top - GAP) },
    { ...area, top: Math.max(area.top, obstacle.bottom + GAP) },
    { ...area, right: Math.min(area.right, obstacle.left - GAP) },
    { ...area, left: Math.max(area.left, obstacle.right + GAP) },
  ];
}

/** As large as it can be among the obstacles, and as near to the top and the middle. */
function placeCard(card, room, obstacles) {
  const [width, height] = [card.offsetWidth, card.offsetHeight];
  const scaleIn = ({ left, right, top, bottom }) =>
    Math.min(1, options.scale, (right - left) / width, (bottom - top) / height);
  const areas = obstacles.reduce((free, obstacle) => free.flatMap((area) => around(area, obstacle)), [room]);
  const area = areas.reduce((best, each) => (scaleIn(each) > scaleIn(best) ? each : best));
  const scale = scaleIn(area);
  const left = clamp((room.left + room.right - width * scale) / 2, area.left, area.right - width * scale);
  setPixels(card, { left, top: area.top });
  card.style.setProperty("--size", scale);
}

/** The lives and the exchanges stand at the sides, and below the panel if that is at the top. */
function placeSides({ left, right, top }, panelArea, corner) {
  const scale = Math.min(1, options.scale);
  const y = corner.startsWith("top") ? panelArea.bottom + GAP : top;
  const [lives, soFar] = [find("#lives"), find("#so-far")];
  setPixels(lives, { left, top: y });
  setPixels(soFar, { left: right - soFar.offsetWidth * scale, top: y });
  for (const side of [lives, soFar]) side.style.transform = `scale(${scale})`;
}

/** Sets the attributes that the style sheets go by. */
export function chooseLayout(present) {
  const { real_game, stage } = present;
  const game = real_game && !options.overArena ? "real" : "arena";
  const corner = options.corner ?? (game === "real" ? "top" : "bottom");
  // FightingICE's fighters need all the picture below its health bars.
  const isSlim = game === "real" && corner === "top" && options.layout === "full" && !hasCalls(present);
  const layout = isSlim ? "slim" : options.layout;
  Object.assign(document.body.dataset, {
    game,
    corner,
    layout,
    show: hasCalls(present) ? "calls" : "votes",
    stage: stage.name,
  });
}

export function placeAll(present, teams, frame) {
  const { game, corner, layout } = document.body.dataset;
  const card = find(".card.shown");
  const margins = game === "real" ? [REAL_GAME.left, REAL_GAME.left] : [0, 0];
  const room = pictureWithout(game === "real" ? margins : portraitsOf(present, teams));
  const obstacles = [];
  if (layout === "slim") {
    panel.removeAttribute("style");
    room.bottom = Math.min(room.bottom, find(present.research ? "#agent" : "#notices").offsetTop);
  } else {
    const isBelowPortraits = layout === "full" && corner.startsWith("bottom");
    const fullSize = hasCalls(present) && layout === "compact" ? COMPACT_PROMPT : 1;
    const largest = fullSize * (card ? Math.min(1, options.scale) : options.scale);
    obstacles.push(placePanel(isBelowPortraits ? pictureWithout(margins) : room, corner, largest));
    if (hasCalls(present)) placeSides(room, obstacles[0], corner);
  }
  const winner = frame?.players[teams.findIndex(({ role }) => role === present.verdict?.winner)];
  if (game === "real" && winner) obstacles.push(areaOnScreen(winner));
  if (card) placeCard(card, room, obstacles);
}
