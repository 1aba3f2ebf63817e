"""What a journal holds, besides the crowd's events. Every `time` is in seconds into the show."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from bot.crowd.events import CrowdEvent
from bot.crowd.tuning import Tuning
from overlays.health import HealthState
from overlays.snapshot import Role, Score, Side, Source


@dataclass(frozen=True, slots=True)
class Start:
    """The show began, or began again, with no votes and no pause or pin."""

    time: float
    utc: datetime
    source: Source
    channel: str  # or the replayed log's name; empty in a rehearsal
    tuning: Tuning
    agent_name: str
    opponent_name: str
    cheer_word: str = "!cheer"
    jeer_word: str = "!jeer"
    settings: dict[str, Any] = field(default_factory=dict)  # the others, for the record; never a secret


@dataclass(frozen=True, slots=True)
class Outage:
    """The health of chat, the game or OBS changed. `ok` ends the outage."""

    time: float
    part: str
    state: HealthState
    detail: str = ""


@dataclass(frozen=True, slots=True)
class RoundStart:
    time: float
    number: int
    opponent: str  # the player


@dataclass(frozen=True, slots=True)
class RoundResult:
    time: float
    number: int
    winner: Role | None
    winning_side: Side | None  # the vote that helps the winner
    knockout: bool
    agent_hp: int
    opponent_hp: int
    cheers: int  # viewers whose last vote in the round was a cheer
    jeers: int


@dataclass(frozen=True, slots=True)
class Second:
    time: float
    utc: datetime
    f: float
    agent_hp: int
    opponent_hp: int
    target_lead: float
    fighting: bool  # not in a break, nor waiting for the game


Entry = Start | Outage | RoundStart | RoundResult | Second | CrowdEvent


def add_to_score(score: Score, result: RoundResult) -> Score:
    return Score(
        agent=score.agent + (result.winner == "agent"),
        opponent=score.opponent + (result.winner == "opponent"),
        draws=score.draws + (result.winner is None),
        cheers=score.cheers + (result.winning_side == "cheer"),
        jeers=score.jeers + (result.winning_side == "jeer"),
    )
