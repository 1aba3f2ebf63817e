"""One night's show as plain data, and the figures that follow from it."""

from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from common.model import PlayedRound, Role, Score, ShowKind, Team

NEAR_TARGET = 30  # HP: a quarter of the largest lead that the agent aims for
SWING_SECONDS = 30
SMALLEST_SWING = 0.25


class Sample(NamedTuple):
    time: float
    utc: datetime
    f: float
    lead: int
    target_lead: float | None  # None while F moved the agent's skill instead
    fighting: bool
    stretch: int  # counts up at a restart and at a moderator's order, where F jumps without the crowd


@dataclass(frozen=True)
class Interruption:
    part: str
    start: float
    end: float
    detail: str


@dataclass(frozen=True)
class Regular:
    name: str
    cheers: int
    jeers: int


@dataclass(frozen=True)
class Turnout:
    votes: int
    voters: int
    regulars: list[Regular]  # those who voted most
    by_minute: dict[Team, dict[int, int]]  # votes


@dataclass(frozen=True)
class Swing:
    before: Sample
    after: Sample

    @property
    def size(self) -> float:
        return abs(self.after.f - self.before.f)

    @property
    def favours(self) -> Role:
        return "agent" if self.after.f < self.before.f else "opponent"


@dataclass(frozen=True)
class ShowSummary:
    source: ShowKind
    channel: str
    began: datetime
    duration: float
    names: dict[Role, str]
    words: dict[Team, str]
    cheer_helps: Role | None  # None if that changed during the night
    score: Score
    samples: list[Sample]  # one a second
    rounds: list[PlayedRound]
    interruptions: list[Interruption]

    @property
    def cheered_name(self) -> str:
        return self.names[self.cheer_helps] if self.cheer_helps else f"The {self.words['cheer']} side"

    @property
    def steers_skill(self) -> bool:
        return bool(self.samples) and all(sample.target_lead is None for sample in self.samples)

    def record_when(self, team: Team) -> tuple[int, int]:
        """The rounds won by the fighter whom a cheer helps, and those played, when `team` had more voters."""
        sign = 1 if team == "cheer" else -1
        rounds = [
            played for played in self.rounds if (played.voters["cheer"] - played.voters["jeer"]) * sign > 0
        ]
        return sum(bool(played.winner and played.winner.team == "cheer") for played in rounds), len(rounds)

    def following(self) -> tuple[float, float] | None:
        """The mean gap between lead and target, and the share of the fight spent within NEAR_TARGET."""
        gaps = [
            abs(sample.lead - sample.target_lead)
            for sample in self.samples
            if sample.fighting and sample.target_lead is not None
        ]
        return (fmean(gaps), fmean(gap <= NEAR_TARGET for gap in gaps)) if gaps else None

    def swings(self, count: int) -> list[Swing]:
        """The largest moves of F within SWING_SECONDS that do not overlap; of equal ones, the quickest."""
        moves = (self._swing_to(end) for end in range(len(self.samples)))
        # F falling back towards 0 is mostly votes running out, which makes no clip.
        candidates = [move for move in moves if move.after.f * (move.after.f - move.before.f) > 0]
        candidates.sort(key=lambda swing: (-round(swing.size, 6), swing.after.time - swing.before.time))
        chosen: list[Swing] = []
        for swing in candidates:
            if len(chosen) == count or swing.size < SMALLEST_SWING:
                break
            if all(
                swing.after.time <= other.before.time or other.after.time <= swing.before.time
                for other in chosen
            ):
                chosen.append(swing)
        return chosen

    def _swing_to(self, end: int) -> Swing:
        after = self.samples[end]
        reach = (
            sample
            for sample in reversed(self.samples[max(0, end - SWING_SECONDS) : end + 1])
            if sample.stretch == after.stretch and after.time - sample.time <= SWING_SECONDS
        )
        return Swing(max(reach, key=lambda sample: abs(sample.f - after.f)), after)
