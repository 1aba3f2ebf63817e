"""How the agent fights on in a playout, once the offered keys are typed."""

from agents.compiling import inlined
from agents.engine.boxes import Box, body, overlap, placed
from agents.engine.constants import Action, State
from agents.engine.state import Fight, Matchup, Move, character_on, fighter_on
from agents.search.menus import actions_named
from agents.search.rng import Rng, roll

_GROUND_STRIKES = actions_named("STAND_A STAND_B CROUCH_A CROUCH_B STAND_FA STAND_FB CROUCH_FA CROUCH_FB")
_AIR_STRIKES = actions_named("AIR_A AIR_B AIR_DA AIR_DB AIR_FA AIR_FB AIR_UA AIR_UB")
# Strikes weighed in a frame. Weighing all would promise better timing than the delay allows.
_STRIKES_TRIED = 2
_QUICK = 12  # frames of start-up


@inlined
def rollout_action(fight: Fight, matchup: Matchup, side: int, shortfall: float, rng: Rng) -> int:
    """A quick strike if one would land and bring the lead nearer the target. Otherwise it walks in."""
    in_air = fighter_on(fight, side).state == State.AIR
    strikes = _AIR_STRIKES if in_air else _GROUND_STRIKES
    if shortfall > 0:
        for _ in range(_STRIKES_TRIED):
            action = strikes[roll(rng, len(strikes))]
            move = character_on(matchup, side).moves[action]
            if (
                move.damage < 2 * shortfall
                and move.startup <= _QUICK
                and would_land(move, fight, matchup, side)
            ):
                return action
    return (Action.AIR if in_air else Action.FORWARD_WALK).value


@inlined
def would_land(move: Move, fight: Fight, matchup: Matchup, side: int) -> bool:
    """If both fighters kept their speed through the start-up."""
    me, opp = fighter_on(fight, side), fighter_on(fight, 1 - side)
    box = placed(move.attack, me, character_on(matchup, side))
    across, down = (me.vx - opp.vx) * move.startup, (me.vy - opp.vy) * move.startup
    moved = Box(box.left + across, box.right + across, box.top + down, box.bottom + down)
    return overlap(moved, body(opp, character_on(matchup, 1 - side))) and opp.state != State.DOWN
