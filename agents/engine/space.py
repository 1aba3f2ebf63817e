"""Keeping the fighters out of each other and out of the walls."""

from agents.compiling import inlined
from agents.engine.boxes import Box, body, centre, facing, half, overlap, sign
from agents.engine.constants import STAGE_WIDTH, Action
from agents.engine.state import Fight, Fighter, Matchup


@inlined
def make_space(fight: Fight, matchup: Matchup) -> None:
    p1_body, p2_body = _bodies(fight, matchup)
    if overlap(p1_body, p2_body):
        _push(fight.p1, fight.p2)
        p1_body, p2_body = _bodies(fight, matchup)
        if overlap(p1_body, p2_body):
            _separate(fight, matchup)
            p1_body, p2_body = _bodies(fight, matchup)
    _keep_on_stage(fight.p1, p1_body)
    _keep_on_stage(fight.p2, p2_body)


@inlined
def _bodies(fight: Fight, matchup: Matchup) -> tuple[Box, Box]:
    return body(fight.p1, matchup.p1), body(fight.p2, matchup.p2)


@inlined
def _push(p1: Fighter, p2: Fighter) -> None:
    if abs(p1.vx) > abs(p2.vx):
        p2.x += p1.vx - p2.vx
    elif abs(p1.vx) < abs(p2.vx):
        p1.x += p2.vx - p1.vx
    else:
        p1.x += p2.vx
        p2.x += p1.vx


@inlined
def _separate(fight: Fight, matchup: Matchup) -> None:
    gap = centre(fight.p2, matchup.p2) - centre(fight.p1, matchup.p1)
    toward_p2 = sign(gap) or facing(fight.p1)
    fight.p1.x -= 2 * toward_p2
    fight.p2.x += 2 * toward_p2


@inlined
def _keep_on_stage(fighter: Fighter, box: Box) -> None:
    if box.right > STAGE_WIDTH or box.left < 0:
        fighter.x -= box.right - STAGE_WIDTH if box.right > STAGE_WIDTH else box.left
        if fighter.action == Action.DOWN:
            fighter.vx = -half(fighter.vx)
