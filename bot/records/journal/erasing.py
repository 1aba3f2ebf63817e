"""Taking viewers out of a journal. Each gets a number and loses their name, so F and the counts stay."""

import json
import re
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any

from bot.crowd.events import Viewer, Voter
from bot.crowd.words import spellings_of
from bot.records.journal.files import JournalFile
from common.platforms import TWITCH

_ERASED = "erased-"
_IDS = ("viewer", "message_id")

Record = dict[str, Any]


def is_erased(viewer: Viewer) -> bool:
    return viewer.id.startswith((_ERASED, "expired-"))  # the second is a released journal's word


def unknown_id() -> str:
    return _ERASED + secrets.token_hex(6)


def lines_of_source(path: Path, source: str) -> set[int]:
    """The numbers of the lines that name any viewer of this chat."""
    return {
        number
        for number, record in _lines_with(path, [source])
        if not record or (record.get("source") == source and not is_erased(_viewer_in(record)))
    }


def lines_of_viewers(path: Path, viewers: Collection[Viewer]) -> tuple[set[int], set[str]]:
    """The numbers of their lines, and the names in those. What follows their last `!forgetme` is left out."""
    owners: dict[Voter, Voter] = {
        (source, spelling): each.voter
        for each in viewers
        for source in (each.source, "")  # a replayed log names no source, and may go by name for want of ids
        for spelling in (each.id, *spellings_of(each))
        if source in (TWITCH, "") or spelling == each.id
    }
    found: defaultdict[Voter | None, dict[int, str]] = defaultdict(dict)
    asked_at: dict[Voter | None, int] = {}
    for number, record in _lines_with(path, {spelling for _, spelling in owners}):
        viewer = _viewer_in(record)
        if (owner := owners.get(viewer.voter)) or not record:
            found[owner][number] = viewer.name
            asked_at |= {owner: number} if record.get("forgets") else {}
    lines = {
        at: name for who, its in found.items() for at, name in its.items() if at <= asked_at.get(who, at)
    }
    return set(lines), set(lines.values())


def erase_lines(file: JournalFile, numbers: Collection[int]) -> None:
    stamp, places = unknown_id(), defaultdict[str, int](count().__next__)

    def erased(lines: Iterable[bytes]) -> Iterator[bytes]:
        for number, line in enumerate(lines):
            record = _record_in(line) if number in numbers or b'"retraction"' in line else {}
            if record and (number in numbers or str(record.get("message_id")) in places):
                record |= {key: f"{stamp}-{places[str(record[key])]}" for key in _IDS if record.get(key)}
                record |= {key: "" for key in ("name", "login") if key in record}
                record |= {"pattern": 0} if "pattern" in record else {}  # it is worked out from their id
                yield json.dumps(record, separators=(",", ":")).encode() + b"\n"
            else:
                yield b"\n" if number in numbers else line  # a line that a crash cut off may hold a name

    if numbers:
        file.rewrite(erased)


def _lines_with(path: Path, texts: Iterable[str]) -> Iterator[tuple[int, Record]]:
    """Most lines are passed over without the cost of decoding."""
    values = re.compile(b"|".join(re.escape(json.dumps(text).encode()) for text in texts))
    with path.open("rb") as lines:
        yield from ((number, _record_in(line)) for number, line in enumerate(lines) if values.search(line))


def _record_in(line: bytes) -> Record:
    """Empty for a damaged line."""
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        return {}


def _viewer_in(record: Record) -> Viewer:
    return Viewer(*(str(record.get(*each)) for each in (("source", TWITCH), ("viewer", ""), ("name", ""))))
