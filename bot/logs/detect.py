"""Tells a log's format from its content."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from bot.chat.events import ChatMessage
from bot.logs.columns import likely_column, missing_roles
from bot.logs.formats import LINE_FORMATS, RECORD_FORMATS, irc, plain
from bot.logs.json_rows import is_json, is_json_lines, json_rows
from bot.logs.rows import Format, Item
from bot.logs.table_rows import Layout, find_header, guess_layout, table_rows
from common.errors import UserError
from common.terminal import printable
from common.textfiles import TextFile

_SAMPLE = 200  # rows that a format is judged by
_HEADER_WITHIN = 30  # lines
_UNTIMED = re.compile(r"(\S{1,50} )?[^\s:]{1,50}: \S")
_NOT_TEXT = {
    "PK\x03\x04": "is a spreadsheet or a zip archive. Save the sheet as CSV, or unpack the archive.",
    "ÐÏ\x11à": "is an Excel workbook. Save the sheet as CSV.",
    "<": "is a web page or XML. Save the chat as JSON or text instead.",
}
_NO_TIMES = (
    "has no time stamps, so it cannot be replayed. Save the chat again with them: choose a time stamp "
    "format in TwitchDownloader or in Chatterino's settings, or add a `time` column to a table."
)


@dataclass(frozen=True)
class Detected:
    name: str
    format: Format[Any]
    items: Iterator[tuple[int, Any]]  # numbered lines or records, for `format.parse`
    numbered_by: str = "line"
    notes: list[str] = field(default_factory=list)


def detect(file: TextFile) -> Detected:
    if is_json(file.head):
        if is_json_lines(file.head):
            return _records(json_rows(file), "jsonl", "line")
        return _records(json_rows(file), "json", "row")
    sample, lines = _peek(file.lines())
    best = _line_format(sample)
    header = find_header(sample[:_HEADER_WITHIN])
    # A viewer may type what looks like a header, but not before the chat has begun.
    if header and not (best and best is not plain.TEXT and _messages(best, sample[: header.lines_above])):
        return _table(file, lines, header)
    if best in (None, plain.TEXT) and (layout := guess_layout(sample)):
        table = _table(file, lines, layout)
        table.notes.append("The table has no header. Took its columns for time, user and message.")
        return table
    if best is None:
        raise UserError(f"{file.path} {_diagnosis(file.head, sample)}")
    return Detected(best.name, best, (item for item in enumerate(lines, start=1) if item[1].strip()))


def _line_format(sample: list[str]) -> Format[str] | None:
    best = max(LINE_FORMATS, key=lambda candidate: _messages(candidate, sample))
    if best is plain.TEXT and _messages(best, sample) * 2 < sum(1 for line in sample if line.strip()):
        return None  # any text has the odd line that starts with a number
    for candidate in LINE_FORMATS:
        if candidate.mark and candidate.mark.search("\n".join(sample)):
            return None if _is_untimed(sample) else candidate
    if _messages(best, sample):
        return best
    # A bot's log may open with hundreds of joins.
    return irc.RAW if any(map(irc.RAW.parse, sample)) else None


def _table(file: TextFile, lines: Iterator[str], layout: Layout) -> Detected:
    for role in missing_roles(layout.columns):
        if column := likely_column(layout.columns, role):
            renamed = [role if name == column else name for name in layout.columns]
            table = _table(file, lines, replace(layout, columns=renamed))
            table.notes.append(f"Took the column `{printable(column, limit=80)}` for the {role}.")
            return table
        found = printable(", ".join(layout.columns), limit=100)
        consequence = "no time stamps, so it cannot be replayed" if role == "time" else f"no {role} column"
        raise UserError(
            f"{file.path} has {consequence}. Its columns are: {found}. Name one of them `{role}`."
        )
    return _records(table_rows(lines, layout), "csv", "line")


def _records(items: Iterator[tuple[int, Any]], container: str, numbered_by: str) -> Detected:
    sample, items = _peek(items)
    records = [record for _, record in sample]
    # The general reader would take a tool's notices for messages, so it is the last resort.
    best = max(
        RECORD_FORMATS, key=lambda known: _messages(known, records) if known is not plain.TABLE else 0.5
    )
    return Detected(f"{best.name}-{container}", best, items, numbered_by)


def _messages(candidate: Format[Item], sample: list[Item]) -> int:
    rows = filter(None, map(candidate.parse, sample))
    return sum(
        isinstance(row.event, ChatMessage) and bool(row.event.viewer and row.event.text) for row in rows
    )


def _peek(items: Iterator[Item]) -> tuple[list[Item], Iterator[Item]]:
    sample = list(islice(items, _SAMPLE))
    return sample, chain(sample, items)


def _is_untimed(sample: list[str]) -> bool:
    lines = [line for line in sample if line.strip() and not line.startswith("# ")]
    return (
        sum(not line.startswith(("[", "#")) and bool(_UNTIMED.match(line)) for line in lines) > len(lines) / 2
    )


def _diagnosis(head: str, sample: list[str]) -> str:
    if not head.strip():
        return "is empty. Check that it is the right file, and that logging was on."
    for start, diagnosis in _NOT_TEXT.items():
        if head.lstrip().startswith(start):
            return diagnosis
    if _is_untimed(sample):
        return _NO_TIMES
    return (
        "is not a chat log in any known format. Give a log as Chatterino, TwitchDownloader, "
        "chat-downloader or the like saved it, or a table with the columns time, user and message."
    )
