"""What the control page may ask of a show. `{"do": "choose_crowd", "crowd": "raid"}` is a ChooseCrowd."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic.alias_generators import to_snake

from bot.crowd.events import Pause, Pin, Reset, Resume
from bot.crowd.requests import HoldFight, NewScore, Skip, StartFight
from common.errors import UserError
from common.model import FirstTo, Gain, Quorum, Role, Sound, SupportKind, Window


@dataclass(frozen=True)
class Tune:
    time: float
    window: Window | Literal["round"]
    quorum: Quorum
    gain: Gain


@dataclass(frozen=True)
class Choice:
    """Of who plays. It takes effect with the next round."""

    role: ClassVar[Role]
    time: float
    player: str


class ChooseAgent(Choice):
    role = "agent"


class ChooseOpponent(Choice):
    role = "opponent"


CHOICES: dict[Role, type[ChooseAgent | ChooseOpponent]] = {"agent": ChooseAgent, "opponent": ChooseOpponent}


@dataclass(frozen=True)
class ChooseCharacter:
    """It takes effect with the next round. A ghost keeps the character that it learned."""

    time: float
    role: Role
    character: str


@dataclass(frozen=True)
class SetSound:
    time: float
    sound: Sound


@dataclass(frozen=True)
class ChooseFormat:
    """It starts a new score."""

    time: float
    first_to: FirstTo
    tournament: bool


LineupChoice = Choice | ChooseCharacter | ChooseFormat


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
    crowd: str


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
    """The person's keys from now on. Even the shortest hold lasts a frame."""

    time: float
    keys: Annotated[str, Field(pattern="^[ABCUDLR]{0,7}$")]


# Those before Tune are also the moderators' orders, and so belong to the crowd.
Command = (
    Pause
    | Pin
    | Resume
    | Reset
    | StartFight
    | HoldFight
    | Skip
    | NewScore
    | Tune
    | ChooseFormat
    | NewSeason
    | ChooseAgent
    | ChooseOpponent
    | ChooseCharacter
    | SetSound
    | MakeGhost
    | ChooseCrowd
    | Say
    | FakeSupport
    | HoldKeys
)

_BY_NAME = {to_snake(kind.__name__): kind for kind in get_args(Command)}


def parse_command(text: str | bytes, time: float) -> Command:
    try:
        fields = json.loads(text)
        name = fields.pop("do")
        return _validator(name).validate_json(json.dumps([{**fields, "time": time}]))[0]
    except ValidationError as error:
        problem = error.errors()[0]
        field = problem["loc"][1] if problem["loc"][1:] else "command"
        raise UserError(f"Check the {field}. {problem['msg']}.") from None
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise UserError(
            f'Check the command. It should be JSON whose "do" is one of {", ".join(_BY_NAME)}.'
        ) from None


@cache
def _validator(name: str) -> TypeAdapter[list[Command]]:
    # A list, because pydantic takes no configuration for a bare dataclass.
    kind: Any = _BY_NAME[name]
    return TypeAdapter(list[kind], config=ConfigDict(strict=True, extra="forbid", allow_inf_nan=False))


def check_choice(choice: str, choices: Sequence[str]) -> None:
    if choice not in choices:
        raise UserError(f"Choose one of {', '.join(choices)}.")
