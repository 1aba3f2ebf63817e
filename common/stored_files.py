"""The files that crowdfight keeps: where they go, the format that each names, and writing them safely."""

import os
import re
import secrets
import time
from io import FileIO
from pathlib import Path
from typing import BinaryIO

import platformdirs

from common.errors import UserError

_LONGEST_LINE = 1_000_000  # bytes


def user_folder() -> Path:
    """The folder of the login and the journals. It may not exist yet."""
    if home := os.environ.get("CROWDFIGHT_HOME"):
        return Path(home).expanduser()
    return platformdirs.user_data_path("crowdfight", appauthor=False)


def make_folder(folder: Path) -> None:
    """The user's folder or one in it. Other users are kept out, since it holds secrets and viewers' names."""
    user_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(parents=True, exist_ok=True)


class NewerFormatError(UserError):
    """A later release wrote the file, which must therefore be left alone."""


def is_format(found: object, ours: str, file: object) -> bool:
    """Whether what `file` calls its format is ours, as in `crowdfight-journal/1`. A later one is refused."""
    name, _, version = ours.partition("/")
    other = re.fullmatch(rf"{name}/([0-9]{{1,9}})", str(found))
    if other and int(other[1]) > int(version):
        raise NewerFormatError(f"{file} is in a newer format ({found}). Upgrade crowdfight to open it.")
    return found == ours


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """All or nothing. A `private` file is never readable by other users, not even while it is written."""
    draft = path.with_name(f".{secrets.token_hex(4)}.part")
    mode = 0o600 if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def set_aside(path: Path) -> Path:
    """Renames a damaged file, so that a new one can take its place and nothing is lost."""
    return path.rename(path.with_stem(f"{path.stem}-damaged-{time.strftime('%Y-%m-%d-%H%M%S')}"))


def drop_cut_line(file: BinaryIO | FileIO) -> int:
    """Removes the half line that a crash may leave, lest it spoil the next. Returns the file's size."""
    size = file.seek(0, os.SEEK_END)
    start = file.seek(max(0, size - _LONGEST_LINE))
    tail = file.read(size - start)
    whole = start + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1
    if whole < size:
        file.truncate(whole)
    return whole
