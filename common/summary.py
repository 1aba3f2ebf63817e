"""One night's show as plain data, and the figures that follow from it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from statistics import fmean
from typing import NamedTuple

from common.model import (
    NEAR_TARGET,
    ClockName,
    ClockRead,
    MatchWon,
    Outcome,
    PlayedRound,
    Role,
    Score,
    ShowKind,
    Team,
)


class Sample(NamedTuple):
    time: float
    utc: datetime
    f: float
    lead: int
    target_lead: float | None  # None while F moved the agent's skill instead
    fighting: bool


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


class Following(NamedTuple):
    """How closely the lead followed its target."""

    mean_gap: float
    share_near: float  # of the fight, within NEAR_TARGET


class Ultimate(NamedTuple):
    """One that landed."""

    time: float
    team: Team
    damage: int


class Called(NamedTuple):
    """One exchange of the ladder."""

    time: float
    outcome: Outcome
    was_bluff: bool


@dataclass
class Record:
    """One fighter's night."""

    won: int = 0
    lost: int = 0
    drawn: int = 0
    backers: int = 0  # summed over their rounds


@dataclass(frozen=True)
class ShowSummary:
    source: ShowKind
    channel: str
    began: datetime
    duration: float
    names: dict[Role, str]  # a corner's colour, if several fighters stood in it
    words: dict[Team, str]
    cheer_helps: Role | None  # None if that changed during the night
    score: Score
    samples: list[Sample]  # one a second
    rounds: list[PlayedRound]
    interruptions: list[Interruption]
    matches: list[MatchWon]
    ultimates: list[Ultimate]
    clocks: list[ClockRead]
    exchanges: Sequence[Called] = ()

    @property
    def cheered_name(self) -> str:
        return self.names[self.cheer_helps] if self.cheer_helps else f"The {self.words['cheer']} side"

    @property
    def steers_skill(self) -> bool:
        return bool(self.samples) and all(sample.target_lead is None for sample in self.samples)

    @property
    def voted_rounds(self) -> list[PlayedRound]:
        return [played for played in self.rounds if not played.is_called]

    @property
    def climbs(self) -> list[PlayedRound]:
        """The ladder's fights, but for those in which nobody called."""
        return [played for played in self.rounds if played.floor and not played.is_void]

    def exchanges_of(self, played: PlayedRound) -> list[Called]:
        return [each for each in self.exchanges if played.start <= each.time <= played.time]

    def record_when(self, team: Team) -> tuple[int, int]:
        """The rounds won by the fighter whom a cheer helps, and those played, when `team` had more voters."""
        sign = 1 if team == "cheer" else -1
        rounds = [
            played
            for played in self.voted_rounds
            if (played.voters["cheer"] - played.voters["jeer"]) * sign > 0
        ]
        return sum(bool(played.winner and played.winner.team == "cheer") for played in rounds), len(rounds)

    def following(self) -> Following | None:
        gaps = [
            abs(sample.lead - sample.target_lead)
            for sample in self.samples
            if sample.fighting and sample.target_lead is not None
        ]
        return Following(fmean(gaps), fmean(gap <= NEAR_TARGET for gap in gaps)) if gaps else None

    def records(self) -> dict[tuple[str, str], Record]:
        """By name and player, so that nobody is given the wins of whoever stood in their corner before."""
        records: defaultdict[tuple[str, str], Record] = defaultdict(Record)
        for played in self.voted_rounds:
            for corner in played.corners:
                record = records[corner.name, corner.player]
                record.won += played.winner is corner
                record.lost += played.winner not in (corner, None)
                record.drawn += played.winner is None
                record.backers += played.voters[corner.team]
        return records

    def outside_time(self, time: float, clock: ClockName) -> float | None:
        """What a clock read then, if it was running."""
        latest = next(
            (each for each in reversed(self.clocks) if each.clock == clock and each.time <= time), None
        )
        if latest is None or latest.seconds is None:
            return None
        seconds = latest.seconds + time - latest.time
        return seconds % 86_400 if clock == "time of day" else seconds
