"""What is known of a person who fights: how well they play, and their lasting score. Pure."""

from dataclasses import dataclass, replace
from math import sqrt
from typing import Annotated, Self

from annotated_types import Ge, Interval

from common.model import HIGHEST_SKILL, USUAL_DIFFICULTY, skill_level

_VOTES_REACH = skill_level(0, 0)  # levels, either way
_LOWEST, _HIGHEST = -9, HIGHEST_SKILL - _VOTES_REACH  # the jeers need room above

# With the stand-ins of benchmarks/difficulty.py, a level is worth about a sixth of the winner's damage.
_LEVELS_IN_A_ROUT = 6
_TELLING_DAMAGE = 200  # HP. A round with less says less
_LEAST_WEIGHT = 0.25  # of the latest round, since people get better, and tired


@dataclass(frozen=True)
class Showing:
    """A person's round, leaving out the ultimates, which are chat's doing."""

    skill: float  # the agent's on average, as chat set it
    dealt: int
    taken: int


@dataclass(frozen=True)
class Challenger:
    # The agent's skill at which their rounds are even, and how many it was learned from.
    level: Annotated[float, Interval(ge=_LOWEST, le=_HIGHEST)] = skill_level(USUAL_DIFFICULTY, 0)
    rounds: Annotated[int, Interval(ge=0, le=10**9)] = 0
    wins: Annotated[int, Ge(0)] = 0
    losses: Annotated[int, Ge(0)] = 0

    @property
    def difficulty(self) -> float:
        return self.level - _VOTES_REACH

    def learning(self, showing: Showing) -> Self:
        """A win that the cheers explain, or a loss that the jeers do, leaves the level where it is."""
        if (most := max(showing.dealt, showing.taken)) <= 0:
            return self
        shown = showing.skill + _LEVELS_IN_A_ROUT * (showing.dealt - showing.taken) / most
        weight = max(1 / sqrt(self.rounds + 1), _LEAST_WEIGHT) * min(most / _TELLING_DAMAGE, 1)
        level = self.level + weight * (shown - self.level)
        return replace(self, level=round(min(max(level, _LOWEST), _HIGHEST), 2), rounds=self.rounds + 1)


@dataclass(frozen=True)
class Lesson:
    """What one round adds to that."""

    name: str
    showing: Showing | None  # if their level is being learned
    has_won: bool | None  # if it counts in the score

    def applied_to(self, known: dict[str, Challenger]) -> dict[str, Challenger]:
        person = challenger_named(self.name, known)
        person = person.learning(self.showing) if self.showing else person
        wins, losses = person.wins + (self.has_won is True), person.losses + (self.has_won is False)
        return known | {self.name.casefold(): replace(person, wins=wins, losses=losses)}


def challenger_named(name: str, known: dict[str, Challenger]) -> Challenger:
    return known.get(name.casefold(), Challenger())
