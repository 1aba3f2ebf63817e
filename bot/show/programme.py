"""What a show asks of its fight, and the news that comes back. All of it can cross between processes."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from agents.plan import FightPlan, RoundResult
from overlays.health import Health
from overlays.snapshot import CharacterSheet, Frame


@dataclass(frozen=True, kw_only=True)
class Programme:
    plan: FightPlan
    rounds: int | None  # None is endless
    break_seconds: float  # on the show's clock
    record: Path | None = None
    first_round: int = 1


class RoundBegan(NamedTuple):
    """Sent with the round's first frame."""

    number: int
    opponent: str
    opponents: tuple[str, ...]  # who could play the next one
    sheets: tuple[CharacterSheet, CharacterSheet]


class FramePlayed(NamedTuple):
    """The counts are running totals, so a show that falls behind may skip some of these."""

    frame: int
    agent_hp: int
    opponent_hp: int
    frames: int
    late_frames: int
    picture: Frame | None


class RoundEnded(NamedTuple):
    number: int
    result: RoundResult


News = Health | RoundBegan | FramePlayed | RoundEnded


class ShowIsOver(BaseException):
    """Raised by a Ringside. Like KeyboardInterrupt, it must pass through a game's own error handling."""


class Ringside(Protocol):
    """The show, as the fight sees it. `f` and `wait` may raise ShowIsOver."""

    is_watched: bool  # by pages, which need pictures and can send a person's keys

    def f(self) -> float: ...

    def keys(self) -> int: ...

    def next_opponent(self) -> str: ...

    def report(self, news: News) -> None: ...

    def wait(self, seconds: float) -> None: ...
