"""What a journal holds. It goes by role and not by side, so the agent is P1 in every round read from it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any

from annotated_types import Interval

from bot.crowd.events import CrowdEvent
from bot.crowd.requests import Order
from bot.crowd.words import CHEER_WORDS, JEER_WORDS
from bot.show.commands import NewSeason
from bot.show.events import CallEvent, ChannelFound, HealthChanged, QueueEvent, UltimateThrown
from common.model import ClockRead, MatchWon, PlayedRound, ShowKind, Tuning

Amount = Annotated[int, Interval(ge=-(2**31), le=2**31)]  # any more is damage, and would overflow a plot


@dataclass(frozen=True)
class Start:
    """The show began, or began again, with no votes and no pause or pin."""

    time: float
    utc: datetime
    source: ShowKind  # the released key; a chat source is something else
    channel: str  # or the replayed log's name; empty in a rehearsal
    tuning: Tuning
    agent_name: str
    opponent_name: str
    cheer_word: str = CHEER_WORDS[0]
    jeer_word: str = JEER_WORDS[0]
    settings: dict[str, Any] = field(default_factory=dict)  # the others, for the record; never a secret
    first_to: int | None = None
    tournament: bool = False
    show: str = ""  # its kind. Older releases did not say
    delay: float = 0


@dataclass(frozen=True, slots=True)
class DatedSecond:
    """A Second as the agent stood in it, with the time of day."""

    time: float
    utc: datetime
    f: Annotated[float, Interval(ge=-1, le=1)]
    agent_hp: Amount
    opponent_hp: Amount
    target_lead: Annotated[float, Interval(ge=-(2**31), le=2**31)] | None
    fighting: bool


@dataclass(frozen=True)
class Chosen:
    """All that was changed during the night and is saved nowhere else: each setting's text, by its name."""

    time: float
    tonight: dict[str, str]


Entry = (
    Start
    | DatedSecond
    | PlayedRound
    | MatchWon
    | ClockRead
    | UltimateThrown
    | HealthChanged
    | Chosen
    | NewSeason
    | ChannelFound
    | Order
    | CallEvent
    | QueueEvent
    | CrowdEvent
)
