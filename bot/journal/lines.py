"""The journal on disk: a line that names the format, then one JSON object for each entry."""

import json
import re
from dataclasses import asdict, fields, is_dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from bot.crowd.events import Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.journal.entries import Entry, Outage, RoundResult, RoundStart, Second, Start
from common.errors import UserError
from common.formats import is_format

FORMAT = "crowdfight-journal/1"
HEADER = json.dumps({"format": FORMAT})

_FORMAT = re.compile(r'\s*\{\s*"format"\s*:\s*"(crowdfight-journal/[0-9]{1,9})"')
_ABSURD_NUMBER = re.compile(r'": ?-?(\d{40}|[\d.]+e\+?\d\d)')  # would overflow sums and plots
_KINDS: dict[str, type[Entry]] = {
    "start": Start,
    "second": Second,
    "round": RoundStart,
    "result": RoundResult,
    "outage": Outage,
    "vote": Vote,
    "retraction": Retraction,
    "pause": Pause,
    "pin": Pin,
    "resume": Resume,
    "reset": Reset,
    "retune": Retune,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_LONGEST_SHOW = 10**9  # seconds


def is_journal(head: str) -> bool:
    return _FORMAT.match(head) is not None


def check_format(head: str, path: Path) -> None:
    found = _FORMAT.match(head)
    if not (found and is_format(found[1], FORMAT, path)):
        raise UserError(
            f"{path} is not a crowdfight journal. A show writes one: try `crowdfight replay` on a log."
        )


def encode(entry: Entry, time_shift: float = 0) -> str:
    record = {"type": _NAMES[type(entry)]} | {
        field.name: getattr(entry, field.name) for field in fields(entry)
    }
    record["time"] = entry.time + time_shift
    return _ENCODER.encode(record)


def decode(line: str) -> Entry | None:
    """None for a line that is cut off or damaged."""
    if _ABSURD_NUMBER.search(line):
        return None
    try:
        record = json.loads(line)
        entry = _validator(record["type"]).validate_python([record])[0]
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return entry if abs(entry.time) < _LONGEST_SHOW else None


def is_vote(line: str) -> bool:
    """Without the cost of decoding: most lines of a busy night are votes."""
    return line.startswith('{"type":"vote"')


@cache
def _validator(name: str) -> TypeAdapter[list[Entry]]:
    # A list, because pydantic takes no configuration for a bare dataclass.
    kind: Any = _KINDS[name]
    return TypeAdapter(list[kind], config=ConfigDict(allow_inf_nan=False))


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="milliseconds")
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_plain)
