"""What `showman` would pay, in HP, not to look dull."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.constants import Action
from agents.engine.state import Character
from agents.records import Byte, Record

_RECENT_FRAMES = 600
_FADE = 0.97  # of every move's share, with each attack

_USUAL_PASSIVITY = 0.1
_PASSIVE_COST = 0.6  # at that share of frames. Defence is nearly free while it is rare
_RETREAT_COST = 1.2  # on top, because a retreat lasts far longer than a guard
_JUMP_COST = 0.5  # the air is safe, and without this it would hop all round
_FAIR_SHARE = 0.15  # of recent attacks
_REPEAT_COST = 10.0  # times a move's share beyond that


class Variety(Record):
    last_action: Byte
    passivity: float  # the share of recent frames
    shares: Annotated[list[float], len(Action)]  # of recent attacks


@inlined
def is_passive(action: int) -> bool:
    """Standing, guarding or retreating."""
    stands = action == Action.STAND or action == Action.CROUCH
    return stands or Action.STAND_GUARD <= action <= Action.AIR_GUARD_RECOV or _is_retreat(action)


@inlined
def note_action(variety: Variety, action: int, character: Character) -> None:
    variety.passivity += (is_passive(action) - variety.passivity) / _RECENT_FRAMES
    if action != variety.last_action and character.moves[action].damage > 0:
        for other in range(len(variety.shares)):
            variety.shares[other] *= _FADE
        variety.shares[action] += 1 - _FADE
    variety.last_action = action


@inlined
def dullness(variety: Variety, action: int) -> float:
    passive = _PASSIVE_COST * is_passive(action) + _RETREAT_COST * _is_retreat(action)
    return (
        passive * (variety.passivity / _USUAL_PASSIVITY) ** 2
        + _JUMP_COST * (Action.JUMP <= action <= Action.BACK_JUMP)
        + _REPEAT_COST * max(variety.shares[action] - _FAIR_SHARE, 0.0)
    )


@inlined
def _is_retreat(action: int) -> bool:
    return action == Action.BACK_STEP or action == Action.BACK_JUMP
