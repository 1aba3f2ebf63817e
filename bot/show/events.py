"""What a show tells its listeners. Every `time` is in seconds into the show."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.crowd.events import CrowdEvent, StoredTeam, Viewer
from bot.crowd.requests import Request
from bot.fight.messages import FightEvent, RoundOrder
from bot.show.commands import Command
from common.model import Corner, HealthState, MatchWon, Pair, PlayedRound, Second


@dataclass(frozen=True)
class RoundStarted:
    time: float
    number: int
    corners: Pair[Corner]
    contest: str = ""
    delay: float = 0


@dataclass(frozen=True)
class CountedDown:
    """Another whole second of the wait for a round has passed."""

    time: float
    seconds: int  # that are left


@dataclass(frozen=True)
class UltimateThrown:
    """It has landed, missed or lapsed. The viewer is the one who filled the meter."""

    time: float
    viewer: str
    team: StoredTeam
    damage: int
    landed: bool
    source: str = ""


@dataclass(frozen=True)
class Supported:
    """A viewer raided, subscribed or gave, and will be thanked."""

    time: float
    viewer: Viewer


@dataclass(frozen=True)
class ChannelFound:
    """Twitch's id of the channel, by which its standings are found after a change of name."""

    time: float
    id: str


@dataclass(frozen=True)
class HealthChanged:
    time: float
    part: str
    state: HealthState
    detail: str = ""


ShowEvent = (
    CrowdEvent  # those that counted
    | Request
    | Command
    | RoundOrder  # for the fight
    | FightEvent
    | UltimateThrown
    | CountedDown
    | Supported
    | ChannelFound
    | RoundStarted
    | PlayedRound
    | MatchWon
    | Second
    | HealthChanged
)

Listener = Callable[[ShowEvent], None]  # called on the event loop, so it must not wait for anything
