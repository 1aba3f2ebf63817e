"""What a person types or exports: a time, a user and a message, in columns or just in that order.

0:05 alice: !cheer
"""

import re

from bot.logs import columns
from bot.logs.rows import Format, Row, as_dict, message

_LINE = re.compile(
    r"\s*(?P<stamp>(?:[\d/.-]{8,10}[ T])?\d[\d:.,]{0,20}+(?: ?[ap]m\b|s\b|Z| UTC)?+) +(?:- +)?"
    r"(?P<name>\w+):? +(?P<text>[^\s|;,].*)",
    re.IGNORECASE,
)
_NULLS = frozenset({"NULL", "#N/A", "\\N"})  # how databases and spreadsheets write a missing sender


def _parse_line(line: str) -> Row | None:
    found = _LINE.match(line)
    return Row(found["stamp"].rstrip(","), message(found["text"], name=found["name"])) if found else None


def _parse_record(item: object) -> Row | None:
    record = as_dict(item)
    if not record:
        return None
    fields = columns.Fields(record)
    name, login, user_id = (
        "" if (value := fields.first(*names)) in _NULLS else value
        for names in (columns.NAME, columns.LOGIN, columns.USER_ID)
    )
    text, message_id = fields.first(*columns.TEXT), fields.first(*columns.MESSAGE_ID)
    return Row(fields.stamp(), message(text, name=name, login=login, user_id=user_id, message_id=message_id))


TEXT = Format("plain-text", _parse_line)
TABLE = Format("table", _parse_record)
