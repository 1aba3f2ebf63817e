"""All that can change F. Chat, the control page and a journal speak to the crowd in these alone."""

from dataclasses import dataclass

from bot.crowd.tuning import Tuning
from overlays.snapshot import Side

# A vote that is exactly 30 s old must not pass for 29.999999999 s through rounding.
_ROUNDING = 1e-8


@dataclass(frozen=True, slots=True)
class Vote:
    time: float
    viewer: str
    name: str
    side: Side
    message_id: str = ""

    def age(self, now: float) -> float:
        return now - self.time + _ROUNDING


@dataclass(frozen=True, slots=True)
class Retraction:
    """Takes back a banned `viewer`'s votes, one deleted message, or with neither, a cleared chat's."""

    time: float
    viewer: str = ""
    message_id: str = ""


@dataclass(frozen=True, slots=True)
class Pause:
    """F is 0 and votes are ignored."""

    time: float


@dataclass(frozen=True, slots=True)
class Pin:
    """F is held as if `side` led by `percent`."""

    time: float
    side: Side
    percent: int

    def __post_init__(self) -> None:
        if not 0 <= self.percent <= 100:
            raise ValueError("A pin must be between 0 and 100 percent.")


@dataclass(frozen=True, slots=True)
class Resume:
    """Ends a pause or a pin."""

    time: float


@dataclass(frozen=True, slots=True)
class Reset:
    """Clears the votes."""

    time: float


@dataclass(frozen=True, slots=True)
class Retune:
    time: float
    tuning: Tuning


CrowdEvent = Vote | Retraction | Pause | Pin | Resume | Reset | Retune
