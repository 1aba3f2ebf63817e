"""The objective of `showman`: stay at the target lead, and put on a fight meanwhile. Scores are in HP."""

from typing import NamedTuple

from agents.compiling import inlined
from agents.engine.constants import Action
from agents.players.showman.aim import Aim, is_passive, is_retreat

_VERDICT = 30.0  # for a round that ends as it is meant to

_DEALT_WORTH = 0.5  # per HP, at an appetite of 1
_TAKEN_WORTH = 1.5  # per HP, for each unit of appetite beyond _STARVED
_STARVED = 1.7  # the appetite from which being hit is welcome, since it makes room to hit back
_BIGGEST_BLOW = 10  # HP; more is no better a show
_SLACK = 10.0  # HP above the target, beyond which dealing more counts for nothing

_FAR = 15.0  # HP from the target
_SAVINGS_WORTH = 0.2  # per point of energy; far below the target it saves up for the ultimate
_SAVINGS = 170
_RESERVE_WORTH = 0.05  # at the target it keeps enough energy for one strong answer
_RESERVE = 60
_OPP_ENERGY_COST = 0.1  # every exchange of blows pays toward the opponent's heavy attacks

_CLOSE = 120  # pixels
_DISTANCE_COST = 0.007  # per pixel beyond that, at an appetite of 1
_USUAL_PASSIVITY = 0.1
_PASSIVE_COST = 0.6  # at that share of frames. Defence is nearly free while it is rare
_RETREAT_COST = 1.2  # on top, because a retreat lasts far longer than a guard
_JUMP_COST = 0.5  # the air is safe, and without this it would hop all round
_BLUNDER_COST = 0.45  # per HP
_FAIR_SHARE = 0.15  # of recent attacks
_REPEAT_COST = 10.0  # times a move's share beyond that


class Outcome(NamedTuple):
    """Of one playout."""

    opening: int  # the action that the typed keys really started
    mean_miss: float  # of the target, over all its frames
    surplus: float  # the lead over the target, at its end
    dealt: int
    taken: int
    blundered: int  # HP lost while standing or walking
    distance: int
    energy: int
    opp_energy: int
    result: int  # 1 if the agent has won the round, -1 if it has lost, else 0


@inlined
def score(outcome: Outcome, aim: Aim) -> float:
    tracking = -(outcome.mean_miss + abs(outcome.surplus)) / 2
    verdict = _VERDICT * outcome.result * aim.favour
    return tracking + verdict + _blows(outcome, aim) + _energy(outcome, aim) - _dullness(outcome, aim)


@inlined
def _blows(outcome: Outcome, aim: Aim) -> float:
    dealt = min(outcome.dealt, _BIGGEST_BLOW) if outcome.surplus <= _SLACK else 0
    taken = min(outcome.taken, _BIGGEST_BLOW) if aim.surplus >= 0 else 0
    return _DEALT_WORTH * dealt * aim.appetite + _TAKEN_WORTH * taken * max(aim.appetite - _STARVED, 0.0)


@inlined
def _energy(outcome: Outcome, aim: Aim) -> float:
    if aim.surplus > _FAR:
        return 0.0
    threat = _OPP_ENERGY_COST * outcome.opp_energy
    if aim.surplus < -_FAR:
        return _SAVINGS_WORTH * min(outcome.energy, _SAVINGS) - threat
    return _RESERVE_WORTH * min(outcome.energy, _RESERVE) - threat


@inlined
def _dullness(outcome: Outcome, aim: Aim) -> float:
    passive = _PASSIVE_COST * is_passive(outcome.opening) + _RETREAT_COST * is_retreat(outcome.opening)
    return (
        _DISTANCE_COST * max(outcome.distance - _CLOSE, 0) * aim.appetite
        + passive * (aim.passivity / _USUAL_PASSIVITY) ** 2
        + _JUMP_COST * (Action.JUMP <= outcome.opening <= Action.BACK_JUMP)
        + _REPEAT_COST * max(aim.shares[outcome.opening] - _FAIR_SHARE, 0.0)
        + _BLUNDER_COST * outcome.blundered
    )
