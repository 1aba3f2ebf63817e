"""Writing files so that a crash spoils nothing that was there."""

import os
import secrets
from io import FileIO
from pathlib import Path
from typing import BinaryIO

_LONGEST_LINE = 1_000_000  # bytes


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


def drop_cut_line(file: BinaryIO | FileIO) -> int:
    """Removes the half line that a crash may leave, lest it spoil the next. Returns the file's size."""
    size = file.seek(0, os.SEEK_END)
    start = file.seek(max(0, size - _LONGEST_LINE))
    tail = file.read(size - start)
    whole = start + max(tail.rfind(b"\n"), tail.rfind(b"\r")) + 1
    if whole < size:
        file.truncate(whole)
    return whole
