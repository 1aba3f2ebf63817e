"""YouTube lets its viewers' names and ids be kept for 30 days. This erases older ones wherever they are."""

import json
import logging
import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

from bot.journal.entries import Start
from bot.journal.files import JournalFile, journals_folder
from bot.journal.lines import read_journal
from bot.standings.store import Store, standings_file
from common.errors import UserError
from common.platforms import YOUTUBE
from common.stored_files import replace_file

_log = logging.getLogger(__name__)

_KEPT_SECONDS = 30 * 86_400
_MARK = f'"{YOUTUBE}"'.encode()
_IDS = ("viewer", "message_id")
_NO_NAME, _NO_ID = "A viewer", "expired-"


def expire_youtube_names() -> None:
    """It waits for the disk, and raises nothing. What fails is tried again the next time."""
    oldest = time.time() - _KEPT_SECONDS
    for path in (*journals_folder().glob("*.jsonl"), standings_file()):
        try:
            if path.suffix == ".jsonl":
                _expire_journal(path, oldest)
            elif path.exists():
                with closing(Store(path, "")) as store:
                    store.forget_unseen(YOUTUBE, oldest)
        except (OSError, sqlite3.OperationalError) as error:
            _log.warning("Old YouTube names could not be erased from %s (%s).", path, error)
        except (UserError, sqlite3.Error):
            pass  # it is damaged or a newer release's, which whoever opens it is told


def _expire_journal(path: Path, oldest: float) -> None:
    """Each id becomes a number, so the votes still give the same F."""
    before, start = path.stat(), next(read_journal(path), None)
    began = min(before.st_mtime, start.utc.timestamp()) if isinstance(start, Start) else before.st_mtime
    if began >= oldest or not _names_anybody(path):
        return
    with closing(JournalFile(path)) as journal:
        if journal.lock():
            path.with_suffix(".html").unlink(missing_ok=True)  # its report names the keenest voters
            replace_file(path, b"".join(_nameless_lines(path)))
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # the nights are sorted by it


def _names_anybody(path: Path) -> bool:
    with path.open("rb") as lines:
        first = next(filter(None, (_youtube_record(line) for line in lines if _MARK in line)), None)
    return first is not None and not str(first.get("viewer") or first.get("message_id")).startswith(_NO_ID)


def _nameless_lines(path: Path) -> Iterator[bytes]:
    numbers: defaultdict[str, int] = defaultdict(count(1).__next__)
    with path.open("rb") as lines:
        for line in lines:
            if _MARK in line and (record := _youtube_record(line)):
                record |= {key: f"{_NO_ID}{numbers[str(record[key])]}" for key in _IDS if record.get(key)}
                record |= {"name": _NO_NAME} if "name" in record else {}
                yield json.dumps(record, separators=(",", ":")).encode() + b"\n"
            elif line.rstrip().endswith(b"}"):  # one that a crash cut off may hold a name
                yield line


def _youtube_record(line: bytes) -> dict[str, object] | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) and record.get("source") == YOUTUBE else None
