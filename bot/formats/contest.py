"""A format in progress: it counts the rounds of each bout, and hands the format the result."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self

from bot.formats.format import Bout, Format, Wins
from common.model import Fighter, MatchWon, Pair, PlayedRound, Score, cast_of


@dataclass(frozen=True)
class Contest:
    format: Format
    wins: Wins = (0, 0)
    rounds: int = 0  # of this match, with any draws
    matches: int = 0  # before this one
    score: Score = field(default_factory=Score)  # since these two stepped in

    @property
    def name(self) -> str:
        return type(self.format).__name__.lower()

    @property
    def key(self) -> str:
        """A round counts only under the key that it was played under."""
        return f"{self.name} {self.bout.first_to}"

    @property
    def bout(self) -> Bout:
        return self.format.bout

    @property
    def is_match_over(self) -> bool:
        return self.bout.first_to in self.wins

    @property
    def has_champion(self) -> bool:
        """Where calls decide, only a whole lap of the ladder makes one."""
        return self.is_match_over and (
            not self.bout.cast[1].rival or (self.bout.prize == "lap" and self.wins[0] > 0)
        )

    def has_cast(self, cast: Pair[Fighter]) -> bool:
        return all(map(Fighter.is_same, self.bout.cast, cast))

    def after(self, played: PlayedRound) -> Self:
        if played.is_void:
            return self
        role = played.winner and played.winner.role
        wins = self.wins[0] + (role == "agent"), self.wins[1] + (role == "opponent")
        return replace(self, wins=wins, rounds=self.rounds + 1, score=self.score.after(played))

    def after_all(self, rounds: Iterable[PlayedRound]) -> Self:
        """Ready for the next round. Those of another contest are passed over, so each keeps its own score."""
        contest = self
        for played in rounds:
            if played.contest == contest.key and contest.has_cast(cast_of(played.corners)):
                contest = contest.after(played)._onward()
        return contest

    def result(self, time: float) -> MatchWon:
        """Of the match that is over."""
        (losses, loser), (wins, winner) = sorted(
            zip(self.wins, (e.name for e in self.bout.cast), strict=True)
        )
        return MatchWon(time, winner, loser, wins, losses, self.bout.prize == "tournament")

    def _onward(self) -> Self:
        if not self.is_match_over:
            return self
        following = self.format.after(self.wins)
        score = self.score if self.has_cast(following.bout.cast) else Score()
        return replace(self, format=following, wins=(0, 0), rounds=0, matches=self.matches + 1, score=score)
