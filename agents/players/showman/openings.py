"""The commands that `showman` chooses among. Playouts type them, so they see a misread gesture coming."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.commands import keys_for
from agents.engine.constants import Action
from agents.engine.state import Character
from agents.players.showman.aim import Aim, may_throw
from agents.records import Byte, Record
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS, Menu

_HELD_FRAMES = 6
# In playouts. The rollout never guards, so a guard as short as a real one would look useless.
_GUARD_FRAMES = 14
_LONGEST_OPENING = 14
_GUARDS = (Action.STAND_GUARD, Action.CROUCH_GUARD, Action.AIR_GUARD)
_AIR_OPENINGS = (*AIR_ACTIONS, Action.AIR.value)  # waiting is how a jump's attack is timed


class Opening(Record):
    count: int
    keys: Annotated[list[Byte], _LONGEST_OPENING]


class Openings(Record):
    facing_left: Annotated[list[Opening], len(Action)]
    facing_right: Annotated[list[Opening], len(Action)]


def opening_keys(action: int, *, front: bool) -> tuple[int, ...]:
    """Walks and guards last only while their key is down, so it is held."""
    keys = keys_for(action, front=front)
    is_held = action in (Action.FORWARD_WALK, Action.DASH, Action.AIR, *_GUARDS)
    return keys + keys[-1:] * (_HELD_FRAMES - 1) if is_held else keys


def fill_openings(openings: Openings) -> None:
    for action in (*GROUND_ACTIONS, *_AIR_OPENINGS):
        for front, table in ((False, openings.facing_left), (True, openings.facing_right)):
            keys = opening_keys(action, front=front)
            keys = keys[:1] * _GUARD_FRAMES if action in _GUARDS else keys
            table[action].count = len(keys)
            table[action].keys[: len(keys)] = keys


@inlined
def opening_of(openings: Openings, action: int, front: bool) -> Opening:
    return openings.facing_right[action] if front else openings.facing_left[action]


@inlined
def offer_openings(menu: Menu, character: Character, in_air: bool, energy: int, aim: Aim) -> None:
    menu.count = 0
    for index in range(len(_AIR_OPENINGS) if in_air else len(GROUND_ACTIONS)):
        action = _AIR_OPENINGS[index] if in_air else GROUND_ACTIONS[index]
        move = character.moves[action]
        is_fallback = action == Action.AIR or action == Action.FORWARD_WALK  # so that no menu is empty
        if is_fallback or (energy + move.start_energy >= 0 and may_throw(aim, move.damage)):
            menu.actions[menu.count] = action
            menu.count += 1
