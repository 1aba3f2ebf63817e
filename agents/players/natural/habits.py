"""A style's habits, typed as a person types them."""

from collections import defaultdict
from math import log
from random import Random
from typing import NamedTuple

from agents.engine.commands import BUTTONS, keys_for
from agents.engine.constants import Action
from agents.engine.state import Character
from agents.players.natural.choosing import Phrase
from agents.players.natural.style import Habit, Style
from agents.players.player import NO_KEYS, Observation
from agents.players.steering.search import LONGEST_OFFER, Outlook
from agents.records import as_plain

_NEAR, _FAR = 130, 240  # pixels between the fighters' middles

_BALANCE = 3.0  # HP, for a habit that has been used e times too seldom
_FORGETTING = 0.99  # of both counts, with each choice

_KEEN = 15.0  # HP below the target, from where it types without delay. Nothing else adds as much strength

# In frames: the least and the most.
_WAIT_IN_AIR = (3, 7)
_RISE = (10, 20)  # from a jump to the attack that follows it

_JUMPS = (Action.JUMP, Action.FOR_JUMP, Action.BACK_JUMP)


class _Typing(NamedTuple):
    hesitation: tuple[int, int]
    gesture_step: tuple[int, int]
    lever_before_button: tuple[int, int]


_AT_EASE = _Typing((0, 3), (3, 4), (1, 2))
_IN_HASTE = _Typing((0, 0), (2, 2), (0, 0))


class Habits:
    """A repertoire. A habit that the search keeps passing over gains a bonus, and one that it favours loses.

    So the search mostly decides when each thing is done, and the player wins and loses in one style.
    """

    def __init__(self, style: Style, character: Character, random: Random) -> None:
        self._style, self._moves, self._random = style, as_plain(character).moves, random
        self._offered: dict[Habit, float] = {}
        self._due: defaultdict[Habit, float] = defaultdict(float)
        self._used: defaultdict[Habit, float] = defaultdict(float)

    def is_ready(self, observation: Observation) -> bool:
        return observation.in_control

    def phrases(self, observation: Observation, held_keys: int, outlook: Outlook) -> list[Phrase]:
        style, gap = self._style, outlook.distance
        table = (
            style.air
            if outlook.in_air
            else style.near
            if gap < _NEAR
            else style.middle
            if gap < _FAR
            else style.far
        )
        habits = {
            habit: weight
            for habit, weight in table.items()
            if weight and outlook.energy + sum(self._moves[action].start_energy for action in habit) >= 0
        }
        self._offered = habits or {(Action.AIR if outlook.in_air else Action.STAND,): 1}
        typing = _IN_HASTE if outlook.shortfall > _KEEN else _AT_EASE
        return [
            Phrase(keys := self._spell(habit, outlook.front, typing), len(keys), weight, self._bonus(habit))
            for habit, weight in self._offered.items()
        ]

    def note_choice(self, place: int) -> None:
        for counts in (self._due, self._used):
            for habit in counts:
                counts[habit] *= _FORGETTING
        total = sum(self._offered.values())
        for habit, weight in self._offered.items():
            self._due[habit] += weight / total
        self._used[list(self._offered)[place]] += 1

    def _bonus(self, habit: Habit) -> float:
        return _BALANCE * log((self._due[habit] + 1) / (self._used[habit] + 1))

    def _spell(self, habit: Habit, front: bool, typing: _Typing) -> list[int]:
        keys = [NO_KEYS] * self._frames(typing.hesitation)
        for action, following in zip(habit, (*habit[1:], None), strict=True):
            *gesture, last = keys_for(action, front=front)
            for lever in gesture:
                keys += [lever] * self._frames(typing.gesture_step)
            if last & BUTTONS and last & ~BUTTONS:
                keys += [last & ~BUTTONS] * self._frames(typing.lever_before_button)
            held = self._frames(self._hold_of(action, is_last=following is None))
            keys += [last] * held
            if following is not None:
                keys += [NO_KEYS] * (self._until_next(action, following) - held)
        return keys[:LONGEST_OFFER]

    def _hold_of(self, action: int, *, is_last: bool) -> tuple[int, int]:
        if action == Action.AIR:
            return _WAIT_IN_AIR
        return self._style.hold if self._moves[action].control and is_last else self._style.press

    def _until_next(self, action: int, following: int) -> int:
        """A combo is typed blind. After a miss the game ignores the rest."""
        move = self._moves[action]
        if move.control:
            return 0
        if action in _JUMPS:
            return self._frames(_RISE)
        can_cancel = move.cancel_level >= self._moves[following].level
        return int(move.cancel_frame if can_cancel else move.length)

    def _frames(self, bounds: tuple[int, int]) -> int:
        least, most = bounds
        return least + int(self._random.random() * (most - least + 1))
