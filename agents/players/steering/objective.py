"""The objective: stay at the target lead, and put on a fight meanwhile. Scores are in HP."""

from typing import NamedTuple

from agents.compiling import inlined
from agents.players.steering.aim import OUT_OF_REACH, Aim

_VERDICT = 30.0  # for a round that ends as it is meant to

_DEALT_WORTH = 0.5  # per HP, at an appetite of 1
_OVERDUE_WORTH = 0.3  # per HP, for each HP that the knock-out is late: soon a trade of blows is worth it
_MOST_OVERDUE = 25.0
_TAKEN_WORTH = 1.5  # per HP, for each unit of appetite beyond _STARVED
_STARVED = 1.7  # the appetite from which being hit is welcome, since it makes room to hit back
_BIGGEST_BLOW = 10  # HP; more is no better a show
_SLACK = 10.0  # HP above the target, beyond which dealing more counts for nothing

_WIDENING_COST = 0.05  # per HP dealt, for each HP of surplus beyond the slack
_MOST_WIDENING_COST = 2.0
_WRONG_LEAD_COST = 0.5  # per HP dealt, for each HP of a lead that it was told not to have
_MOST_WRONG_LEAD = 30.0

_FAR = 15.0  # HP from the target
_SAVINGS_WORTH = 0.2  # per point of energy; far below the target it saves up for the ultimate
_SAVINGS = 170
_RESERVE_WORTH = 0.05  # at the target it keeps enough energy for one strong answer
_RESERVE = 60
_OPP_ENERGY_COST = 0.1  # every exchange of blows pays toward the opponent's heavy attacks

_CLOSE = 120  # pixels
_DISTANCE_COST = 0.007  # per pixel beyond that, at an appetite of 1
_CROWDING_COST = 0.021  # per pixel within reach, while it backs off
_BLUNDER_COST = 0.45  # per HP


class Outcome(NamedTuple):
    """Of one playout."""

    style_cost: float  # what the player itself charges for what the offered keys did
    mean_miss: float  # of the target, over all its frames
    surplus: float  # the lead over the target, at its end
    dealt: int
    mean_dealt: float  # so far, over all its frames: more for an earlier blow
    taken: int
    blundered: int  # HP lost while standing or walking
    early_distance: int  # before the rollout has walked back in
    distance: int
    energy: int
    opp_energy: int
    result: int  # 1 if the agent has won the round, -1 if it has lost, else 0


@inlined
def score(outcome: Outcome, aim: Aim) -> float:
    tracking = -(outcome.mean_miss + abs(outcome.surplus)) / 2
    verdict = _VERDICT * outcome.result * aim.favour
    costs = outcome.style_cost + _widening(outcome, aim) + _spacing(outcome, aim)
    blunders = _BLUNDER_COST * outcome.blundered
    return tracking + verdict + _blows(outcome, aim) + _energy(outcome, aim) - costs - blunders


@inlined
def _spacing(outcome: Outcome, aim: Aim) -> float:
    if aim.backs_off:
        return _CROWDING_COST * max(OUT_OF_REACH - outcome.early_distance, 0) * aim.appetite
    return _DISTANCE_COST * max(outcome.distance - _CLOSE, 0) * aim.appetite


@inlined
def _widening(outcome: Outcome, aim: Aim) -> float:
    """Above the target, dealing is far worse than its HP say: the opponent may never deal as much back."""
    if outcome.result * aim.favour > 0:
        return 0.0
    above = min(_WIDENING_COST * max(aim.surplus - _SLACK, 0.0), _MOST_WIDENING_COST)
    return outcome.dealt * (above + _WRONG_LEAD_COST * min(aim.wrong_lead, _MOST_WRONG_LEAD))


@inlined
def _blows(outcome: Outcome, aim: Aim) -> float:
    dealt = min(outcome.dealt, _BIGGEST_BLOW) if outcome.surplus <= _SLACK else 0
    taken = min(outcome.taken, _BIGGEST_BLOW) if aim.surplus >= 0 else 0
    haste = _OVERDUE_WORTH * min(aim.overdue, _MOST_OVERDUE) * min(outcome.mean_dealt, _BIGGEST_BLOW)
    return (
        haste + _DEALT_WORTH * dealt * aim.appetite + _TAKEN_WORTH * taken * max(aim.appetite - _STARVED, 0.0)
    )


@inlined
def _energy(outcome: Outcome, aim: Aim) -> float:
    if aim.surplus > _FAR:
        return 0.0
    threat = _OPP_ENERGY_COST * outcome.opp_energy
    if aim.surplus < -_FAR:
        return _SAVINGS_WORTH * min(outcome.energy, _SAVINGS) - threat
    return _RESERVE_WORTH * min(outcome.energy, _RESERVE) - threat
