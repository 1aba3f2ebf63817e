"""Checks what the control page sends, `{"do": "pin", "side": "cheer", "percent": 50}`, and passes it on."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from overlays.controls import Controls
from overlays.snapshot import Side

LONGEST_CHAT_MESSAGE = 500  # as on Twitch


class _Command(BaseModel):
    """`do` names a method of Controls, and the other fields are its arguments."""

    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class _Plain(_Command):
    do: Literal["pause", "resume", "reset"]


class _Pin(_Command):
    do: Literal["pin"]
    side: Side
    percent: int = Field(ge=0, le=100)


class _Tune(_Command):
    do: Literal["tune"]
    window: float
    quorum: int
    gain: float


class _ChooseOpponent(_Command):
    do: Literal["choose_opponent"]
    player: str


class _ChooseCrowd(_Command):
    do: Literal["choose_crowd"]
    crowd: str


class _Say(_Command):
    do: Literal["say"]
    text: str = Field(max_length=LONGEST_CHAT_MESSAGE)


class _HoldKeys(_Command):
    do: Literal["hold_keys"]
    keys: str = Field(pattern="^[ABCUDLR]{0,7}$")


_AnyCommand = _Plain | _Pin | _Tune | _ChooseOpponent | _ChooseCrowd | _Say | _HoldKeys
_COMMANDS: TypeAdapter[_AnyCommand] = TypeAdapter(Annotated[_AnyCommand, Field(discriminator="do")])


class Commander:
    """Carries out one page's commands."""

    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._holding_keys = False

    def obey(self, text: str | bytes) -> None:
        """Raises a ValueError, worded for the streamer, if the command is malformed or is refused."""
        try:
            command = _COMMANDS.validate_json(text)
        except ValidationError as error:
            problem = error.errors()[0]
            field = problem["loc"][-1] if problem["loc"] else "command"
            raise ValueError(f"Check the {field}. {problem['msg']}.") from error
        getattr(self._controls, command.do)(**command.model_dump(exclude={"do"}))
        if isinstance(command, _HoldKeys):
            self._holding_keys = bool(command.keys)

    def leave(self) -> None:
        """A page that closes mid-press must not leave its fighter walking."""
        if self._holding_keys:
            self._controls.hold_keys("")
