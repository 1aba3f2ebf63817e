"""Reading and writing trace files. Needs no engine."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any, Literal

from agents.errors import FightError

End = Literal["ko", "time", "stopped"]

FORMAT = "fightingice-trace/1"
_MAX_LINE = 1_000_000  # characters; a header has about 25,000 and a frame 800
_MAX_FRAMES = 1_000_000  # over four hours


class Recording:
    """One round, held in memory until it ends, because the header counts its frames."""

    def __init__(self, header: dict[str, Any]) -> None:
        self._header = header
        self._lines: list[str] = []

    @property
    def is_empty(self) -> bool:
        return not self._lines

    def add(self, line: dict[str, Any] | None) -> None:
        if line is not None:
            self._lines.append(_to_json(line))

    def save(self, path: Path, *, end: End) -> None:
        header = {"format": FORMAT, **self._header, "frames": len(self._lines), "end": end}
        text = "".join((_to_json(header), *self._lines))
        unfinished = path.with_name(path.name + ".part")
        try:
            unfinished.write_bytes(gzip.compress(text.encode(), compresslevel=6, mtime=0))
            unfinished.replace(path)
        except OSError as error:
            raise FightError(
                f"Cannot write {path}: {error.strerror}. Free some space or change --record."
            ) from None


def unused_recording_path(folder: Path) -> Path:
    """round-0001.jsonl.gz and so on, after whatever earlier runs left in the folder."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        taken = {path.name for path in folder.iterdir()}
    except OSError as error:
        raise FightError(
            f"Cannot record into {folder}: {error.strerror}. Give --record another folder."
        ) from None
    return folder / next(name for number in count(1) if (name := f"round-{number:04}.jsonl.gz") not in taken)


def read_trace(path: Path) -> tuple[dict[str, Any], Iterator[dict[str, Any]]]:
    """The header, and the frames as they are read. The file may be gzipped or plain."""
    lines = _objects(path)
    header = next(lines, {})
    found = str(header.get("format"))
    if found != FORMAT and found.startswith("fightingice-trace/"):
        raise FightError(f"{path} is in a newer format ({found!a}). Upgrade crowdfight to read it.")
    if found != FORMAT:
        raise FightError(f"{path} is not a {FORMAT} file. Give one that --record wrote.")
    return header, lines


def _objects(path: Path) -> Iterator[dict[str, Any]]:
    number = 0
    try:
        with path.open("rb") as file, _as_text(file) as text:
            while line := text.readline(_MAX_LINE):
                number += 1
                if number > _MAX_FRAMES:
                    raise FightError(
                        f"{path} has over {_MAX_FRAMES:,} lines, which is too many for one round."
                    )
                if line.strip():
                    yield {**json.loads(line)}
    except (ValueError, TypeError, RecursionError):
        raise FightError(
            f"{path}, line {number} is not a line of a trace. Give a file that --record wrote."
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise FightError(
            f"{path} is cut off or damaged after line {number}. Copy or record it again."
        ) from None
    except OSError as error:
        raise FightError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def _as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    data = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
    is_utf16 = data.peek(2).startswith((b"\xff\xfe", b"\xfe\xff"))
    return io.TextIOWrapper(data, encoding="utf-16" if is_utf16 else "utf-8-sig", errors="replace")


def _to_json(line: dict[str, Any]) -> str:
    return json.dumps(line, separators=(",", ":")) + "\n"
