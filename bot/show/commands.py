"""What a show can be asked, besides what chat asks of it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from pydantic import ConfigDict, Field, TypeAdapter

from bot.chat.simulated import ROOMS
from bot.crowd.events import Pause, Pin, Reset, Resume
from bot.crowd.requests import HoldFight, NewScore, Skip, StartFight, TakeOut
from bot.fight.messages import Roster
from bot.show.options import ShowOptions
from common.model import GhostStatus, SupportKind


@dataclass(frozen=True)
class ChangeOptions:
    """Each setting applies when its field says that it does."""

    time: float
    options: ShowOptions


@dataclass(frozen=True)
class NewSeason:
    """Everybody's standings start again. Those of the old season are kept."""

    time: float


@dataclass(frozen=True)
class MakeGhost:
    """Makes or renews the ghost of the person, from the rounds that they have played in shows."""

    time: float


@dataclass(frozen=True)
class ChooseCrowd:
    """Changes the simulated room of a rehearsal."""

    time: float
    crowd: Annotated[str, Field(pattern=f"^({'|'.join(ROOMS)})$")]


@dataclass(frozen=True)
class Say:
    """Types in a rehearsal's chat as the streamer."""

    time: float
    text: Annotated[str, Field(max_length=500)]  # as on Twitch


@dataclass(frozen=True)
class FakeSupport:
    """A raid, a subscription, a gift or Bits in a rehearsal's chat."""

    time: float
    kind: SupportKind


@dataclass(frozen=True)
class HoldKeys:
    """The person's keys from now on, as letters. Even the shortest hold lasts a frame."""

    time: float
    keys: str


Command = (
    ChangeOptions | NewSeason | MakeGhost | ChooseCrowd | Say | FakeSupport | HoldKeys | GhostStatus | Roster
)

# What the control page may send, by name. The first nine are also the moderators' orders.
PAGE_COMMANDS: dict[str, Any] = {
    "start": StartFight,
    "hold": HoldFight,
    "skip": Skip,
    "new_score": NewScore,
    "pause": Pause,
    "pin": Pin,
    "resume": Resume,
    "reset": Reset,
    "remove": TakeOut,
    "new_season": NewSeason,
    "make_ghost": MakeGhost,
    "choose_crowd": ChooseCrowd,
    "say": Say,
    "fake_support": FakeSupport,
}


def parse_command(name: str, fields: Mapping[str, Any], time: float) -> Any:
    """Raises pydantic's ValidationError."""
    return _validator(name).validate_json(json.dumps([{**fields, "time": time}]))[0]


@cache
def _validator(name: str) -> TypeAdapter[Any]:
    # A list, because pydantic takes no configuration for a bare dataclass.
    kind: Any = PAGE_COMMANDS[name]
    return TypeAdapter(list[kind], config=ConfigDict(strict=True, extra="forbid", allow_inf_nan=False))
