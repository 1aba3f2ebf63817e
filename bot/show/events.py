"""What a show tells its listeners. Every `time` is in seconds into the show."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.crowd.events import CrowdEvent
from bot.crowd.parser import RulesRequest
from bot.fight.messages import FightEvent
from bot.show.commands import Choice, ChooseCrowd, HoldKeys, MakeGhost
from common.model import Corner, HealthState, Pair, PlayedRound, Second


@dataclass(frozen=True)
class RoundStarted:
    time: float
    number: int
    corners: Pair[Corner]


@dataclass(frozen=True)
class HealthChanged:
    time: float
    part: str
    state: HealthState
    detail: str = ""


ShowEvent = (
    CrowdEvent  # those that counted
    | RulesRequest
    | Choice
    | MakeGhost
    | ChooseCrowd
    | HoldKeys
    | FightEvent
    | RoundStarted
    | PlayedRound
    | Second
    | HealthChanged
)

Listener = Callable[[ShowEvent], None]  # called on the event loop, so it must not wait for anything
