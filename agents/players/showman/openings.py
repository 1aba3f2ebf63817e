"""The commands that `showman` offers to the search, which types them and so sees a misread gesture coming."""

from collections.abc import Sequence
from typing import Annotated

from agents.compiling import compiled, inlined
from agents.engine.commands import keys_for
from agents.engine.constants import Action
from agents.engine.state import Fight, character_on, fighter_on
from agents.players.player import Seat
from agents.players.showman.variety import Variety, dullness, note_action
from agents.players.steering.aim import Aim
from agents.players.steering.search import PARAMS, Memory, Offer, Outlook, SteeringSearch
from agents.records import Byte, Record, as_array
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS, MAX_MENU

_HELD_FRAMES = 6
# In playouts. The rollout never guards, so a guard as short as a real one would look useless.
_GUARD_FRAMES = 14
_GUARDS = (Action.STAND_GUARD, Action.CROUCH_GUARD, Action.AIR_GUARD)
_AIR_OPENINGS = (*AIR_ACTIONS, Action.AIR.value)  # waiting is how a jump's attack is timed

_OVERSHOOT = 5.0  # HP
_FAR_ABOVE = 30.0  # HP above the target, from where any attack may be thrown, to be missed and punished


class Openings(Record):
    facing_left: Annotated[list[Offer], len(Action)]
    facing_right: Annotated[list[Offer], len(Action)]
    variety: Variety
    offered: Annotated[list[Byte], MAX_MENU]  # the action of each offer


class OpeningSearch(SteeringSearch):
    def __init__(self, seat: Seat) -> None:
        super().__init__(PARAMS, seat)
        openings = Openings.zeros()
        for action in (*GROUND_ACTIONS, *_AIR_OPENINGS):
            for front, table in ((False, openings.facing_left), (True, openings.facing_right)):
                keys = _opening_keys(action, front=front)
                keys = keys[:1] * _GUARD_FRAMES if action in _GUARDS else keys
                table[action].count = len(keys)
                table[action].keys[: len(keys)] = keys
        self._openings, self._offered, self._budget = as_array(openings), openings.offered, seat.budget

    def observe(self, seen: Fight, frame: int, held_keys: int) -> None:
        super().observe(seen, frame, held_keys)
        _note_action(self._openings, self._memory, seen)

    def best_keys(self, seen: Fight, f: float) -> tuple[int, ...]:
        place, front = self.decide(seen, f, self._budget)
        return _opening_keys(self._offered[place], front=front)

    def _make_offers(self, outlook: Outlook) -> None:
        _offer(self._openings, self._memory, outlook.front, outlook.in_air, outlook.energy)


def _opening_keys(action: int, *, front: bool) -> tuple[int, ...]:
    """Walks and guards last only while their key is down, so it is held."""
    keys = keys_for(action, front=front)
    is_held = action in (Action.FORWARD_WALK, Action.DASH, Action.AIR, *_GUARDS)
    return keys + keys[-1:] * (_HELD_FRAMES - 1) if is_held else keys


@inlined
def may_throw(aim: Aim, damage: int) -> bool:
    """Near the target, an attack that would overshoot it could only be thrown in the hope of missing."""
    is_wanted = aim.surplus + damage <= _OVERSHOOT or 0 < aim.finishing_blow <= damage
    return damage == 0 or ((is_wanted or aim.surplus > _FAR_ABOVE) and not aim.holds_fire)


@compiled
def _note_action(all_openings: Sequence[Openings], memories: Sequence[Memory], seen: Fight) -> None:
    side, matchup = memories[0].side, memories[0].matchup
    note_action(all_openings[0].variety, fighter_on(seen, side).action, character_on(matchup, side))


@compiled
def _offer(
    all_openings: Sequence[Openings], memories: Sequence[Memory], front: bool, in_air: bool, energy: int
) -> None:
    openings, memory, offers = all_openings[0], memories[0], memories[0].offers
    offers.count = 0
    for index in range(len(_AIR_OPENINGS) if in_air else len(GROUND_ACTIONS)):
        action = _AIR_OPENINGS[index] if in_air else GROUND_ACTIONS[index]
        move = character_on(memory.matchup, memory.side).moves[action]
        is_fallback = action == Action.AIR or action == Action.FORWARD_WALK  # so that there is always one
        if is_fallback or (energy + move.start_energy >= 0 and may_throw(memory.aim, move.damage)):
            offers.each[offers.count] = (
                openings.facing_right[action] if front else openings.facing_left[action]
            )
            openings.offered[offers.count] = action
            offers.count += 1
    for action in range(len(offers.opening_costs)):
        offers.opening_costs[action] = dullness(openings.variety, action)
