"""Keeping the fighters out of each other and out of the walls."""

from agents.compiling import inlined
from agents.engine.boxes import body, centre, facing, half, overlap
from agents.engine.constants import STAGE_WIDTH, Action
from agents.engine.state import Character, Fight, Fighter, Matchup


@inlined
def make_space(fight: Fight, matchup: Matchup) -> None:
    if _bodies_overlap(fight, matchup):
        _push(fight.p1, fight.p2)
        if _bodies_overlap(fight, matchup):
            _separate(fight, matchup)
    _keep_on_stage(fight.p1, matchup.p1)
    _keep_on_stage(fight.p2, matchup.p2)


@inlined
def _bodies_overlap(fight: Fight, matchup: Matchup) -> bool:
    return overlap(body(fight.p1, matchup.p1), body(fight.p2, matchup.p2))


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
    toward_p2 = facing(fight.p1) if gap == 0 else (gap > 0) - (gap < 0)
    fight.p1.x -= 2 * toward_p2
    fight.p2.x += 2 * toward_p2


@inlined
def _keep_on_stage(fighter: Fighter, character: Character) -> None:
    box = body(fighter, character)
    if box.right > STAGE_WIDTH or box.left < 0:
        fighter.x -= box.right - STAGE_WIDTH if box.right > STAGE_WIDTH else box.left
        if fighter.action == Action.DOWN:
            fighter.vx = -half(fighter.vx)
