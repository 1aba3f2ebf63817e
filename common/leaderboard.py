"""The viewers' standings, as a page or a terminal is given them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from common.model import RefusalReason
from common.platforms import TWITCH, shown_name


class Standing(NamedTuple):
    name: str
    points: int
    rounds: int
    source: str = TWITCH

    def as_shown(self) -> "Standing":
        return self._replace(name=shown_name(self.name, self.source))


class Callout(NamedTuple):
    """A few seconds of the overlay for one viewer."""

    kind: Literal["welcome", "rank", "unranked", "forgotten"] | RefusalReason
    name: str = ""
    rank: int = 0
    points: int = 0
    wins: int = 0  # of their fighter
    losses: int = 0
    look: Mapping[str, Any] | None = None  # if they have one


class BestFloor(NamedTuple):
    floor: int = 1  # the highest of the ladder that the channel has reached
    date: str = ""  # as 2026-12-31
    callers: tuple[str, ...] = ()  # the first few
    is_new: bool = False


class Holder(NamedTuple):
    """Of the belt, now or once."""

    name: str
    since: str  # a date, or in a report a time
    defences: int


@dataclass(frozen=True)
class Leaderboard:
    season: int = 1
    tonight: tuple[Standing, ...] = ()  # the first few
    all_time: tuple[Standing, ...] = ()  # of this season
    hidden: int = 0  # viewers
    best_backer: str = ""  # of the last round's winner
    callout: Callout | None = None
    holders: tuple[Holder, ...] = ()  # the latest few
    best_floor: BestFloor = field(default_factory=BestFloor)
