"""The ladder's bosses. Each is a file, and they come in the order of the files' names."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from agents.fighters import ALL_ROUNDER, Look
from bot.formats.calls import HABITS
from common.errors import SettingsError
from common.model import Fighter, Rival
from common.toml_files import read_toml

FORMAT = "crowdfight-boss/1"
MOST_AHEAD = 4  # exchanges

_OWN = Path(__file__).parent
_MOST_BOSSES = 12  # that the lobby has room for


def _habit(name: str) -> str:
    if name not in HABITS:
        raise ValueError(f"it should be one of {', '.join(HABITS)}")
    return name


class _Boss(BaseModel):
    model_config = ConfigDict(extra="forbid")

    character: str = ALL_ROUNDER
    habit: Annotated[str, AfterValidator(_habit)]
    whims: float = Field(default=0.25, ge=0, le=1)
    ahead: int = Field(default=1, ge=0, le=MOST_AHEAD)
    look: Look


def load_bosses(folder: Path | None) -> list[Fighter]:
    """crowdfight's own, and those in `folder`, which replace any of the same file name."""
    theirs = _files_in(folder) if folder else {}
    if folder and not theirs:
        raise SettingsError(
            f"There is no .toml file in {folder}. Copy a boss there from {_OWN}, or name another folder."
        )
    if len(files := _files_in(_OWN) | theirs) > _MOST_BOSSES:
        raise SettingsError(f"The ladder has room for {_MOST_BOSSES} bosses. Take some out of {folder}.")
    return [_fighter_in(files[name]) for name in sorted(files)]


def _files_in(folder: Path) -> dict[str, Path]:
    """A Mac leaves a hidden twin beside each file that it copies to a stick."""
    return {path.stem.lower(): path for path in folder.glob("[!.]*.[tT][oO][mM][lL]")}


def _fighter_in(path: Path) -> Fighter:
    boss = read_toml(path, _Boss, file_format=FORMAT, example=_OWN / "1-ox.toml")
    rival, look = Rival(boss.habit, boss.whims, boss.ahead), boss.look.model_dump()
    return Fighter(
        f"boss {path.stem.lower()}", boss.look.name, "natural", boss.character, rival=rival, look=look
    )
