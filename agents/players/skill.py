"""Weakening a player as people are weak: it sees late, judges badly and drops inputs, but does its best."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from random import Random
from typing import Any

import numpy as np

from agents.engine.commands import BUTTONS
from agents.engine.state import Fight
from agents.players.player import NO_KEYS, Observation, Player, Seat
from common.model import HIGHEST_SKILL, P1, skill_level

_WIN = -100.0  # an F that asks for more of a lead than any round has room for

# For each level of skill below the highest.
_LATE_FRAMES = 3
_SLOW_FRAMES = 3
_MISJUDGED_PIXELS = 10
_DROPPED_SHARE = 0.06

# Below level 1 those faults grow no more, since even a blind fighter's swings beat a beginner. It hesitates.
_BOLDNESS = 0.75  # the share of its time in action that is left after each further level
_SPELL_FRAMES = 30  # for which it acts or hesitates

_REMEMBERED_FRAMES = 32
_STEADINESS = 0.97  # of a misjudgement from one frame to the next, so that it lasts about half a second


@dataclass(frozen=True, kw_only=True)
class Weakness:
    sees_late: int = 0  # frames, on top of the game's delay, for all but its own fighter
    starts_late: int = 0  # frames until it notices that it can act again
    misjudges: float = 0  # pixels: the standard deviation of where it thinks the other fighter is
    drops: float = 0  # the share of its button presses that never reach the game
    hesitates: float = 0  # the share of the time in which it presses no button


def weakness_at(level: float) -> Weakness:
    lack = HIGHEST_SKILL - max(level, 1)
    return Weakness(
        sees_late=round(_LATE_FRAMES * lack),
        starts_late=round(_SLOW_FRAMES * lack),
        misjudges=_MISJUDGED_PIXELS * lack,
        drops=_DROPPED_SHARE * lack,
        hesitates=1 - _BOLDNESS ** max(1 - level, 0),
    )


def steered_by_skill(player: Player, seat: Seat, difficulty: float) -> Player:
    """It always tries to win, and F moves its skill."""
    return Impaired(player, seat, lambda f: (weakness_at(skill_level(difficulty, f)), _WIN))


class Impaired:
    """`condition` turns F into a weakness, and the F that the player is told."""

    def __init__(
        self, player: Player, seat: Seat, condition: Callable[[float], tuple[Weakness, float]]
    ) -> None:
        self._player, self._condition = player, condition
        self._own, self._other = ("p1", "p2") if seat.side == P1 else ("p2", "p1")
        self._random = Random(f"{seat.seed} {type(player).__name__}")  # two may be nested
        self._past: Any = np.zeros(_REMEMBERED_FRAMES, Fight.dtype)
        self._picture: Any = Fight.zeros()
        self._looks = self._free_frames = 0
        self._error = 0.0  # in standard deviations
        self._meant = self._dropped = NO_KEYS
        self._nerve, self._spell_ends, self._is_hesitating = 0.0, 0, False

    def act(self, observation: Observation, f: float) -> int:
        weakness, told = self._condition(f)
        frame, seen, in_control = observation
        self._free_frames = self._free_frames + 1 if in_control else 0
        picture = None if seen is None else self._perceive(seen, weakness)
        keys = self._player.act(Observation(frame, picture, self._free_frames > weakness.starts_late), told)
        if frame >= self._spell_ends:
            self._begin_spell(frame, weakness)
        return self._press(keys, weakness)

    def _begin_spell(self, frame: int, weakness: Weakness) -> None:
        """Bold spells are spread evenly, since by chance a round could have twice its share, or none."""
        bold, self._nerve = divmod(self._nerve + (1 - weakness.hesitates), 1)
        self._spell_ends, self._is_hesitating = frame + _SPELL_FRAMES, not bold

    def _perceive(self, seen: Any, weakness: Weakness) -> Fight:
        picture = self._picture
        self._past[self._looks % _REMEMBERED_FRAMES] = seen
        picture.base[0] = self._past[max(self._looks - weakness.sees_late, 0) % _REMEMBERED_FRAMES]
        self._looks += 1
        if weakness.sees_late:
            picture["frame"], picture[self._own] = seen["frame"], seen[self._own]
            picture[self._other]["hp"] = seen[self._other]["hp"]
        self._error = _STEADINESS * self._error + self._random.gauss(0, sqrt(1 - _STEADINESS**2))
        picture[self._other]["x"] += round(weakness.misjudges * self._error)
        perceived: Fight = picture
        return perceived

    def _press(self, keys: int, weakness: Weakness) -> int:
        """A dropped button stays up for as long as the player thinks that it is down."""
        pressed = keys & ~self._meant & BUTTONS
        if pressed and (self._is_hesitating or self._random.random() < weakness.drops):
            self._dropped |= pressed
        self._meant, self._dropped = keys, self._dropped & keys
        return keys & ~self._dropped
