"""A style: how a player holds its keys, and how often it does each thing at each distance."""

import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from agents.engine.commands import TYPABLE
from agents.engine.constants import Action
from agents.search.menus import MAX_MENU
from common.toml_files import read_toml

FORMAT = "crowdfight-style/1"
USUAL_STYLE = Path(__file__).with_name("style.toml")

_LONGEST_HABIT = 3  # actions


def _actions(text: str) -> tuple[Action, ...]:
    names = text.upper().split()
    if not 0 < len(names) <= _LONGEST_HABIT or not set(names) <= {action.name for action in TYPABLE}:
        raise ValueError(f"name up to {_LONGEST_HABIT} actions that keys can start, as Motion.csv names them")
    return tuple(Action[name] for name in names)


def _in_order(frames: tuple[int, int]) -> tuple[int, int]:
    return min(frames), max(frames)


Habit = tuple[Action, ...]  # one after the other
_Habits = Annotated[
    dict[Annotated[Habit, BeforeValidator(_actions)], Annotated[float, Field(ge=0, le=1e6)]],
    Field(max_length=MAX_MENU - 1),  # which leaves a place for doing nothing
]
_Frames = Annotated[int, Field(ge=1, le=30)]
_Range = Annotated[tuple[_Frames, _Frames], AfterValidator(_in_order)]


class Style(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    press: _Range
    hold: _Range
    misjudges: Annotated[float, Field(ge=0, le=200)]
    saves_specials: Annotated[float, Field(ge=0, le=1000)]
    near: _Habits
    middle: _Habits
    far: _Habits
    air: _Habits


def load_style(character_folder: Path) -> Style:
    """What the folder's style.toml leaves out is as in the usual style."""
    path = character_folder / USUAL_STYLE.name
    usual = tomllib.loads(USUAL_STYLE.read_text(encoding="utf-8"))
    del usual["format"]
    if not path.exists():
        return Style.model_validate(usual)
    return read_toml(path, Style, file_format=FORMAT, example=USUAL_STYLE, defaults=usual)
