"""What a person types or exports: a time, a user and a message, in columns or just in that order.

0:05 alice: !cheer
"""

import re
from functools import partial

from bot.records.logs.columns import MESSAGE_ID, Columns, Fields
from bot.records.logs.rows import Format, Row, message
from common.loose_json import as_dict

_LINE = re.compile(
    r"\s*(?P<stamp>(?:[\d/.-]{8,10}[ T])?\d[\d:.,]{0,20}+(?: ?[ap]m\b|s\b|Z| UTC)?+) +(?:- +)?"
    r"(?!(?-i:DEBUG|INFO|WARNING|ERROR)\b)(?P<name>\w+):? +(?P<text>[^\s|;,].*)",
    re.IGNORECASE,
)
_NULLS = frozenset(
    {"NULL", "#N/A", "#NAME?", "#REF!", "#VALUE!", "\\N"}
)  # how databases and spreadsheets write a missing sender


def _parse_line(line: str) -> Row | None:
    found = _LINE.match(line)
    return Row(found["stamp"].rstrip(","), message(found["text"], name=found["name"])) if found else None


def _parse_record(columns: Columns, item: object) -> Row | None:
    record = as_dict(item)
    if not record:
        return None
    fields = Fields(record)
    name, login, user_id = (
        "" if (value := fields.first(*names)) in _NULLS else value
        for names in (columns.name, columns.login, columns.user_id)
    )
    text, stamp = fields.first(*columns.text), fields.stamp(columns.time, columns.date)
    # An id alone does not show that a row is doubled, because a spreadsheet may have rounded them all to one.
    message_id = (
        fields.first(*MESSAGE_ID) and f"{fields.first(*MESSAGE_ID)} {user_id or login or name} {stamp} {text}"
    )
    return Row(
        stamp,
        message(text, name=name, login=login, user_id=user_id, message_id=message_id),
        " ".join(map(fields.first, columns.videos)).strip(),
    )


def table(columns: Columns) -> Format[object]:
    return Format("table", partial(_parse_record, columns), has_deletions=False)


TEXT = Format("plain-text", _parse_line, needs_most_lines=True)
