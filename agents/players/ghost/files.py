"""A ghost on disk: one person's rounds, frame by frame, in the user's folder. Needs no engine."""

import gzip
import json
import re
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from agents.engine.constants import FRAMES_PER_SECOND, UNSEEN_FRAMES, Action
from common.errors import SettingsError, UserError
from common.model import LONGEST_NAME
from common.stored_files import NewerFormatError, is_format, make_folder, replace_file, user_folder
from common.textfiles import open_text

FORMAT = "crowdfight-ghost/1"
MOST_FRAMES = 30 * 60 * FRAMES_PER_SECOND  # more would slow each choice, and add nothing to a style
SHORTEST_ROUND = 5 * UNSEEN_FRAMES

_NAME = re.compile(rf"[\w-]{{1,{LONGEST_NAME}}}")
_PREFIX, _ENDING = "ghost-", ".json.gz"  # with the prefix, no name is one that Windows reserves
_LONGEST_TEXT = 20_000_000  # characters; the most frames take 3,000,000

_Actions = list[Annotated[int, Field(ge=0, lt=len(Action))]]
_Numbers = list[Annotated[int, Field(ge=-100_000, le=100_000)]]


class GhostRound(BaseModel):
    """Each list has an entry for each frame. `x` is a body's middle, and `height` is above the floor."""

    keys: Annotated[list[Annotated[int, Field(ge=0, le=127)]], Field(min_length=SHORTEST_ROUND)]
    can_act: _Numbers  # 0 or 1
    front: _Numbers
    energy: _Numbers
    action: _Actions
    x: _Numbers
    height: _Numbers
    other_action: _Actions
    other_x: _Numbers
    other_height: _Numbers

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if any(len(column) != len(self.keys) for _, column in self):
            raise ValueError("its lists differ in length")
        return self


class Ghost(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: str = FORMAT
    character: Annotated[str, Field(min_length=1, max_length=100)]
    rounds: Annotated[list[GhostRound], Field(min_length=1)]


def ghost_path(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise SettingsError(
            f"{name[:40]!r} cannot name a ghost. Use up to {LONGEST_NAME} letters, digits, - and _."
        )
    return user_folder() / "ghosts" / f"{_PREFIX}{name.lower()}{_ENDING}"


def ghost_name_for(person: str) -> str:
    """From a name as viewers see it."""
    return "-".join(re.findall(r"\w+", person.lower()))[:LONGEST_NAME] or "streamer"


def played_folder(person: str) -> Path:
    """Where shows keep a person's latest rounds."""
    return user_folder() / "played" / f"by-{ghost_name_for(person)}"


def played_rounds(person: str) -> list[Path]:
    """The oldest first."""
    return sorted(played_folder(person).glob("*.jsonl.gz"))


def ghost_names() -> list[str]:
    files = (user_folder() / "ghosts").glob(f"{_PREFIX}*{_ENDING}")
    names = (file.name.removeprefix(_PREFIX).removesuffix(_ENDING) for file in files)
    return sorted(name for name in names if _NAME.fullmatch(name))


def load_ghost(name: str) -> Ghost:
    path = ghost_path(name)
    if not path.exists():
        known = f"The ghosts here are {', '.join(names)}. " if (names := ghost_names()) else ""
        raise SettingsError(
            f"There is no ghost {name!r}. {known}Make it with `crowdfight ghost {name} PATH`."
        )
    return _read(path)


def save_ghost(name: str, ghost: Ghost) -> Path:
    """It replaces any ghost of that name, but one that a later release wrote."""
    path = ghost_path(name)
    try:
        load_ghost(name)
    except NewerFormatError:
        raise
    except UserError:
        pass
    try:
        make_folder(path.parent)
        replace_file(path, gzip.compress(ghost.model_dump_json().encode(), compresslevel=6, mtime=0))
    except OSError as error:
        raise UserError(
            f"Cannot save {path}: {error.strerror}. "
            "Free some space, or set CROWDFIGHT_HOME to another folder."
        ) from None
    return path


def _read(path: Path) -> Ghost:
    text = ""
    with open_text(path) as file:
        for block in file.blocks():
            if len(text := text + block) > _LONGEST_TEXT:
                break
    try:
        stored = json.loads(text)
        if is_format(stored["format"], FORMAT, path) and not file.damaged:
            return Ghost.model_validate(stored)
    except (KeyError, RecursionError, TypeError, ValueError):
        pass
    raise UserError(f"{path} is damaged, or is not a ghost. Make it again with `crowdfight ghost`.")
