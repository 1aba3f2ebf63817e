import { costumesOf } from "crowdfight/arena/fighter/costumes.js";
import { Fighter } from "crowdfight/arena/fighter/fighter.js";
import { attackZone } from "crowdfight/arena/fighter/motion.js";
import { FLOOR, isAttack } from "crowdfight/common/rules.js";

const COLUMNS = 8;
const CELL = { width: 300, height: 290, x: 100, floor: 265 };

function drawCell(context, sheet, action, costume) {
  const move = sheet.moves[action];
  const elapsed = isAttack(move) ? move.startup : Math.floor(move.length * 0.3);
  const box = [-20, 20, FLOOR - 200, FLOOR];
  const player = { action, box, front: true, vx: 0, vy: 0, remaining: move.length - elapsed };
  const fighter = new Fighter(costume);
  fighter.update({ player, rival: { box: [900, 940, 0, FLOOR] }, sheet }, { tick: 0, ticks: 1 });

  context.fillStyle = "#ffffff";
  context.fillText(action, -CELL.x + 8, FLOOR + 20);
  context.fillRect(-CELL.x + 8, FLOOR, CELL.width - 16, 0.5);
  fighter.draw(context, 0);
  if (!isAttack(move)) return;
  const { near, far, low, high } = attackZone(move, 1);
  context.strokeStyle = "#ff3df0";
  context.strokeRect(near, FLOOR - high, far - near, high - low);
}

window.drawContactSheet = (sheet, role) => {
  const [costume] = costumesOf([sheet, sheet], [{ role }, { role }]);
  const actions = Object.keys(sheet.moves);
  const size = { width: COLUMNS * CELL.width, height: Math.ceil(actions.length / COLUMNS) * CELL.height };
  const context = Object.assign(document.querySelector("canvas"), size).getContext("2d");
  Object.assign(context, { fillStyle: "#33236e", font: "16px sans-serif", lineCap: "round", lineJoin: "round" });
  context.fillRect(0, 0, size.width, size.height);
  for (const [index, action] of actions.entries()) {
    const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
    context.setTransform(1, 0, 0, 1, column * CELL.width + CELL.x, row * CELL.height + CELL.floor - FLOOR);
    drawCell(context, sheet, action, costume);
  }
};
