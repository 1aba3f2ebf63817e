"""The objective of `showman`: stay at the target lead, and put on a fight meanwhile. Scores are in HP."""

from typing import Annotated, NamedTuple

from agents.compiling import inlined
from agents.engine.constants import FRAMES_PER_SECOND, Action
from agents.engine.state import Fight, Matchup, character_on, fighter_on
from agents.records import Byte, Record

# The pace, and what appetite makes of it.
_LEAST_PACE = 190.0  # damage dealt in a minute
_KNOCK_OUT_AT = 0.66  # of the round's length
_LAG = 20.0  # HP behind the pace that add 1 to the appetite
_MAX_APPETITE = 3.0
_BLOW_WORTH = 0.5  # per HP dealt, at an appetite of 1
_TAKEN_WORTH = 0.0
_BIGGEST_BLOW = 10  # HP; more is no better a show
_SLACK = 10.0  # HP above the target at which blows stop counting
_OVERSHOOT = 5.0
_OVERSHOOT_APP = 0.0
_FAR_ABOVE = 30.0  # HP above the target at which any attack may be thrown, to be missed and punished

# What is dull to watch.
_CLOSE = 120  # pixels
_DISTANCE_COST = 0.005  # per pixel beyond that
_DISTANCE_APP = 0.005
_PASSIVE_COST = 0.3
_BLUNDER_COST = 0.3  # per HP lost while standing or walking
_FAIR_SHARE = 0.15  # of recent attacks
_REPEAT_COST = 10.0  # for a move that has all of them
_FADE = 0.97  # with each attack

_END_SHARE = 0.5
_ENERGY_WORTH = 0.2
_OPP_ENERGY_COST = 0.1
_FAR_BELOW = 15.0  # HP below the target at which energy is worth saving
_VERDICT = 30.0  # for a round won or lost as F asks


class Aim(Record):
    target: float  # lead
    surplus: float  # the lead over that target, now
    appetite: float  # 1 on the pace, more when behind it, and 0 when well ahead
    energy_wanted: int
    last_action: Byte
    shares: Annotated[list[float], len(Action)]  # of the agent's recent attacks


class Outcome(NamedTuple):
    """Of one playout."""

    opening: int  # the action that the typed keys really started
    mean_miss: float  # of the target, over all frames
    surplus: float  # at the end, as are the rest
    dealt: int
    taken: int
    blundered: int  # HP lost while standing or walking
    distance: int
    energy: int
    opp_energy: int
    result: int  # 1 if the agent has won the round, -1 if it has lost, else 0


@inlined
def count_attacks(aim: Aim, seen: Fight, matchup: Matchup, side: int) -> None:
    action = fighter_on(seen, side).action
    if action != aim.last_action and character_on(matchup, side).moves[action].damage > 0:
        for other in range(len(aim.shares)):
            aim.shares[other] *= _FADE
        aim.shares[action] += 1 - _FADE
    aim.last_action = action


@inlined
def take_aim(aim: Aim, target: float, lead: float, seen: Fight, matchup: Matchup, side: int) -> None:
    """In HP mode the pace is the one that knocks out the side meant to lose before the time is up."""
    to_deal = matchup.start_hp + min(target, 0.0)
    pace = max(_LEAST_PACE / (60 * FRAMES_PER_SECOND), to_deal / (_KNOCK_OUT_AT * matchup.round_frames))
    dealt = matchup.start_hp - fighter_on(seen, 1 - side).hp
    aim.target = target
    aim.surplus = lead - target
    aim.appetite = min(max(1 + (pace * seen.frame - dealt) / _LAG, 0.0), _MAX_APPETITE)
    ultimate = character_on(matchup, side).moves[Action.STAND_D_DF_FC.value]
    aim.energy_wanted = 20 - ultimate.start_energy if aim.surplus < -_FAR_BELOW else 0


@inlined
def may_throw(aim: Aim, damage: int) -> bool:
    """Near the target, an attack that would overshoot it could only be thrown in the hope of missing."""
    return (
        damage == 0
        or aim.surplus + damage <= _OVERSHOOT + _OVERSHOOT_APP * aim.appetite
        or aim.surplus > _FAR_ABOVE
    )


@inlined
def showmanship(outcome: Outcome, aim: Aim) -> float:
    tracking = -(1 - _END_SHARE) * outcome.mean_miss - _END_SHARE * abs(outcome.surplus)
    verdict = _VERDICT * outcome.result * ((aim.target > 0) - (aim.target < 0))
    savings = _ENERGY_WORTH * min(outcome.energy, aim.energy_wanted) - (
        _OPP_ENERGY_COST * outcome.opp_energy if aim.surplus < _FAR_BELOW else 0.0
    )
    return tracking + verdict + savings + _action(outcome, aim) - _dullness(outcome, aim)


@inlined
def _action(outcome: Outcome, aim: Aim) -> float:
    blows = _BLOW_WORTH * min(outcome.dealt, _BIGGEST_BLOW) if outcome.surplus <= _SLACK else 0.0
    taken = _TAKEN_WORTH * min(outcome.taken, _BIGGEST_BLOW) if aim.surplus >= 0 else 0.0
    return aim.appetite * blows + max(aim.appetite - 1, 0.0) * taken


@inlined
def _dullness(outcome: Outcome, aim: Aim) -> float:
    return (
        (_DISTANCE_COST + _DISTANCE_APP * aim.appetite) * max(outcome.distance - _CLOSE, 0)
        + _PASSIVE_COST * is_passive(outcome.opening)
        + _REPEAT_COST * max(aim.shares[outcome.opening] - _FAIR_SHARE, 0.0)
        + _BLUNDER_COST * outcome.blundered
    )


@inlined
def is_passive(action: int) -> bool:
    """Standing, guarding or retreating."""
    stands = action == Action.STAND or action == Action.CROUCH
    retreats = action == Action.BACK_STEP or action == Action.BACK_JUMP
    return stands or retreats or Action.STAND_GUARD <= action <= Action.AIR_GUARD_RECOV
