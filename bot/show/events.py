"""What a show tells its listeners. Every `time` is in seconds into the show."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.crowd.events import ByViewer, Call, CrowdEvent, StoredTeam, Viewer
from bot.crowd.requests import Request
from bot.fight.messages import FightEvent, RoundOrder
from bot.formats.calls import bluff_of, digits_of
from bot.show.commands import Command
from common.model import Corner, HealthState, MatchWon, Move, Outcome, Pair, PlayedRound, Role, Second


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
class RivalEntered:
    time: float


@dataclass(frozen=True)
class CallOpened:
    time: float
    number: int  # it rises through the show
    place: int  # in its fight, from 1
    hint: Move
    rival: str  # its id
    habit: str  # no page is told it, but as a clue
    caller: Role = "agent"  # the corner that calls
    turn: int = 1  # how often that caller has been asked

    @property
    def digits(self) -> dict[Move, int]:
        return digits_of(self.turn)


@dataclass(frozen=True)
class Exchange:
    """A call has closed, and both moves are revealed."""

    time: float
    number: int
    hint: Move
    move: Move  # the rival's
    call: Move | None
    outcome: Outcome  # the caller's
    verdict: Outcome | None = None  # the agent's, if this decides the fight
    caller: Role = "agent"

    @property
    def is_bluff(self) -> bool:
        return self.move == bluff_of(self.hint)


CallEvent = CallOpened | Call | Exchange


@dataclass(frozen=True)
class Joined(ByViewer):
    """Or changed their look. From here on they go by their ticket, so only this line has to be erased."""

    time: float
    viewer: str
    name: str
    ticket: str
    pattern: int  # picks what they did not choose
    body: str = ""
    colour: str = ""
    message_id: str = ""
    source: str = ""
    login: str = ""


@dataclass(frozen=True)
class Recalled:
    """What the standings hold of a viewer's fighter."""

    time: float
    ticket: str
    body: str = ""
    colour: str = ""
    wins: int = 0
    losses: int = 0
    defences: int | None = None  # if it has held the belt since an earlier night


@dataclass(frozen=True)
class Billed:
    """This viewer is next but for those who were billed before."""

    time: float
    ticket: str
    by_lot: bool = False


@dataclass(frozen=True)
class Left:
    time: float
    ticket: str
    for_good: bool = False  # they asked to be forgotten, and so give up any belt


QueueEvent = Joined | Recalled | Billed | Left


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
    | RivalEntered
    | CallEvent
    | QueueEvent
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
