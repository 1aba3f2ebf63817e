"""What chat can ask of a show, where the count alone cannot answer."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from bot.crowd.events import Vote, Voter
from common.model import Team


@dataclass(frozen=True, slots=True)
class Backing:
    """`!` and a fighter's name. Only the show knows which team that is, if the fighter is in the ring."""

    time: float
    viewer: str
    name: str
    word: str
    message_id: str = ""
    source: str = ""

    def as_vote(self, team: Team) -> Vote:
        return Vote(self.time, self.viewer, self.name, team, self.message_id, self.source)


@dataclass(frozen=True, slots=True)
class RulesRequest:
    """A bare `!fight`."""

    time: float


@dataclass(frozen=True, slots=True)
class RankRequest:
    time: float
    voter: Voter
    name: str


@dataclass(frozen=True, slots=True)
class ForgetRequest:
    time: float
    voter: Voter


@dataclass(frozen=True, slots=True)
class StartFight:
    """Ends a hold."""

    time: float


@dataclass(frozen=True, slots=True)
class HoldFight:
    """The show waits in the lobby, once the round in play has ended."""

    time: float


@dataclass(frozen=True, slots=True)
class Skip:
    """Breaks off the round with no result, or ends the card or countdown that is on screen."""

    time: float


@dataclass(frozen=True, slots=True)
class NewScore:
    """The match, or the whole tournament, starts again."""

    time: float


@dataclass(frozen=True, slots=True)
class HideName:
    """Keeps a viewer's name off every page, or lets it back. Their votes and points count as before."""

    time: float
    name: Annotated[str, Field(min_length=1, max_length=100)]
    hidden: bool = True


Order = StartFight | HoldFight | Skip | NewScore
Request = Backing | RulesRequest | RankRequest | ForgetRequest | HideName | Order
