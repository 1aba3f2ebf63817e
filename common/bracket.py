"""A knock-out bracket of matches. A plain match is a bracket of two. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from common.model import Corner, MatchWon, Pair, PlayedRound, corner_of


@dataclass(frozen=True)
class Fighter:
    name: str
    player: str
    character: str | None = field(default=None, compare=False)  # a journal does not hold it


Cast = tuple[Fighter, Fighter]  # the agent, then the opponent
Wins = tuple[int, int]  # in the same order


def cast_of(corners: Pair[Corner]) -> Cast:
    agent, opponent = corner_of(corners, "agent"), corner_of(corners, "opponent")
    return Fighter(agent.name, agent.player), Fighter(opponent.name, opponent.player)


@dataclass(frozen=True)
class Bracket:
    """Match n is between places 2n and 2n + 1, so the last entrant is always the opponent."""

    entrants: tuple[Fighter, ...]  # two, four or eight
    first_to: int
    scores: tuple[Wins, ...] = ((0, 0),)  # of each match so far

    @property
    def places(self) -> list[Fighter]:
        """The entrants, and then each match's winner."""
        places = list(self.entrants)
        for match, (first, second) in enumerate(self.scores):
            if self.first_to in (first, second):
                places.append(places[2 * match + (second > first)])
        return places

    @property
    def cast(self) -> Cast:
        first, second = self.places[2 * len(self.scores) - 2 :][:2]
        return first, second

    @property
    def is_tournament(self) -> bool:
        return len(self.entrants) > 2

    @property
    def is_match_over(self) -> bool:
        return self.first_to in self.scores[-1]

    @property
    def is_final(self) -> bool:
        return len(self.scores) == len(self.entrants) - 1

    def result(self, time: float) -> MatchWon:
        """Of the match that is over."""
        (losses, loser), (wins, winner) = sorted(
            zip(self.scores[-1], (each.name for each in self.cast), strict=True)
        )
        return MatchWon(time, winner, loser, wins, losses, self.is_tournament and self.is_final)

    def after(self, played: PlayedRound) -> Self:
        role = played.winner and played.winner.role
        first, second = self.scores[-1]
        wins = first + (role == "agent"), second + (role == "opponent")
        return replace(self, scores=(*self.scores[:-1], wins))

    def for_next_round(self) -> Self:
        """After a final it starts again, and other fighters meet first."""
        if not self.is_match_over:
            return self
        if not self.is_final:
            return replace(self, scores=(*self.scores, (0, 0)))
        *others, last = self.entrants
        return replace(self, entrants=(*others[1:], others[0], last), scores=((0, 0),))

    def after_all(self, rounds: Iterable[PlayedRound]) -> Self:
        """Ready for the next round. A round between other fighters wipes out all before it."""
        bracket = self
        for played in rounds:
            is_ours = cast_of(played.corners) == bracket.cast
            bracket = bracket.after(played).for_next_round() if is_ours else self
        return bracket
