"""All that can change F. Chat, the control page and a journal speak to the crowd in these alone."""

import zlib
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from common.model import Move, Team, Tuning

# A vote that is exactly 30 s old must not pass for 29.999999999 s through rounding.
_ROUNDING = 1e-8

StoredTeam = Annotated[Team, Field(alias="side")]  # its key in commands and journals

Voter = tuple[str, str]  # a chat source's name and a viewer's id, which is unique only within that source


class Viewer(NamedTuple):
    source: str
    id: str
    name: str = ""
    login: str = ""  # only where it is not just the name in lower case

    @property
    def voter(self) -> Voter:
        return self.source, self.id

    @property
    def lot(self) -> int:
        """A number that is theirs on every night."""
        return zlib.crc32(":".join(self.voter).encode(errors="replace"))


class ByViewer:
    """What a viewer typed, and a journal can erase."""

    __slots__ = ()
    time: float
    viewer: str
    name: str
    message_id: str
    source: str
    login: str

    @property
    def voter(self) -> Voter:
        return self.source, self.viewer

    @property
    def who(self) -> Viewer:
        return Viewer(self.source, self.viewer, self.name, self.login)

    def age(self, now: float) -> float:
        return now - self.time + _ROUNDING


@dataclass(frozen=True, slots=True)
class Vote(ByViewer):
    time: float
    viewer: str
    name: str
    team: StoredTeam
    message_id: str = ""
    source: str = ""
    login: str = ""

    @property
    def choice(self) -> Team:
        return self.team


@dataclass(frozen=True, slots=True)
class Call(ByViewer):
    """A viewer's choice of a move. It has no part in F."""

    time: float
    viewer: str
    name: str
    move: Move
    message_id: str = ""
    source: str = ""
    login: str = ""

    @property
    def choice(self) -> Move:
        return self.move


@dataclass(frozen=True, slots=True)
class Retraction:
    """Takes back a banned `viewer`'s votes, one deleted message, or with neither, all of a cleared chat's."""

    time: float
    viewer: str = ""
    message_id: str = ""
    source: str = ""
    forgets: bool = False  # the viewer asked for it, and was not banned

    def takes_back(self, vote: ByViewer) -> bool:
        if self.source != vote.source:
            return False
        return self.message_id == vote.message_id if self.message_id else self.viewer in ("", vote.viewer)


@dataclass(frozen=True, slots=True)
class Pause:
    """F is 0 and votes are ignored."""

    time: float


@dataclass(frozen=True, slots=True)
class Pin:
    """F is held as if `team` led by `percent`."""

    time: float
    team: StoredTeam
    percent: Annotated[int, Field(ge=0, le=100)]


@dataclass(frozen=True, slots=True)
class Resume:
    """Ends a pause or a pin."""

    time: float


@dataclass(frozen=True, slots=True)
class Reset:
    """Clears the votes."""

    time: float


@dataclass(frozen=True, slots=True)
class NewCount:
    """A round has ended, so later votes count for the next."""

    time: float


@dataclass(frozen=True, slots=True)
class Retune:
    time: float
    tuning: Tuning


CrowdEvent = Vote | Retraction | Pause | Pin | Resume | Reset | NewCount | Retune
