"""Tells: plain counts that give a program away, where a fingerprint only says who is like whom."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from statistics import median

from agents.engine.constants import FRAMES_PER_SECOND, Action, Key
from agents.lab.game_logs import Moment

ATTACKS = frozenset(
    action.name for action in Action if action >= Action.STAND_A or action in (Action.THROW_A, Action.THROW_B)
)
_SPECIALS = frozenset(action.name for action in Action if action >= Action.STAND_D_DF_FA)
_IDLE = frozenset({"NEUTRAL", "STAND", "CROUCH"})
_GUARDED = frozenset({"STAND_GUARD_RECOV", "CROUCH_GUARD_RECOV", "AIR_GUARD_RECOV"})


@dataclass(frozen=True)
class Tells:
    """None where there is nothing to count."""

    idle: float | None  # % of frames
    hits: float | None  # % of attacks that do unguarded damage before the next one
    specials: float | None  # % of attacks that are typed with a gesture
    key_hold: float | None  # the median, in frames


# Of four people who played ZEN, rounded outward. docs/papers.md has the sources.
PEOPLE = {"idle": (10, 38), "hits": (23, 55), "specials": (1, 12), "key_hold": (4, 14)}


@dataclass
class TellCounts:
    frames: int = 0
    idle_frames: int = 0
    attacks: int = 0
    hits: int = 0
    specials: int = 0
    holds: Counter[int] = field(default_factory=Counter)

    def add_round(self, own: Sequence[Moment], other: Sequence[Moment]) -> None:
        self.frames += len(own)
        action, other_hp, may_hit = "", other[0].hp, False
        for mine, theirs in zip(own, other, strict=True):
            if may_hit and theirs.hp < other_hp and theirs.action not in _GUARDED:
                self.hits, may_hit = self.hits + 1, False
            if mine.action != action and mine.action in ATTACKS:
                self.attacks, may_hit = self.attacks + 1, True
                self.specials += mine.action in _SPECIALS
            self.idle_frames += mine.action in _IDLE
            action, other_hp = mine.action, theirs.hp
        held = [moment.keys or 0 for moment in own]
        for key in map(int, Key):
            self.holds.update(len(list(run)) for is_down, run in groupby(held, key.__and__) if is_down)

    def tells(self) -> Tells:
        return Tells(
            idle=_percent(self.idle_frames, self.frames),
            hits=_percent(self.hits, self.attacks),
            specials=_percent(self.specials, self.attacks),
            key_hold=median(self.holds.elements()) if self.holds else None,
        )

    @property
    def attacks_a_minute(self) -> float:
        return 60 * FRAMES_PER_SECOND * self.attacks / max(self.frames, 1)


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None
