"""justlog's and rustlog's text and JSON.

[2024-01-5 12:00:01] #chan alice: hello
"""

import re

from bot.crowd.messages import with_reply_joined
from bot.records.logs.formats.irc import parse_raw
from bot.records.logs.rows import Format, Row, message, resubscription
from common.loose_json import as_dict, as_text

_LINE = re.compile(r"\[(?P<stamp>\d[^\]]{5,40})\] #\w+ (?:(?P<login>\w+): (?P<text>.*\S)|(?P<notice>.*))\s*")
_PRIVMSG = 1
_NOTICE_TAGS = {"target-user-id", "target-msg-id", "system-msg"}


def _parse_line(line: str) -> Row | None:
    found = _LINE.match(line)
    if not found:
        return None
    return Row(
        found["stamp"],
        message(found["text"], login=found["login"]) if found["login"] else resubscription(found["notice"]),
    )


def _parse_record(item: object) -> Row | None:
    record = as_dict(item)
    if not {"text", "displayName", "timestamp"} <= record.keys():
        return None
    stamp, tags = as_text(record["timestamp"]), as_dict(record.get("tags"))
    if raw := parse_raw(record.get("raw")):
        return Row(raw.stamp or stamp, raw.event)
    # rustlog's basic form has no type, but the tags of a ban or a notice give it away.
    is_notice = record.get("type", _PRIVMSG) != _PRIVMSG or not _NOTICE_TAGS.isdisjoint(tags)
    if is_notice and not resubscription(as_text(record["text"])):
        return Row(stamp)
    return Row(
        stamp,
        message(
            with_reply_joined(as_text(record["text"]), as_text(tags.get("reply-parent-display-name"))),
            name=as_text(record["displayName"]),
            login=as_text(record.get("username")),
            user_id=as_text(tags.get("user-id")),
            message_id=as_text(record.get("id")),
            moderator=tags.get("mod") == "1" or "broadcaster/" in as_text(tags.get("badges")),
        ),
    )


TEXT = Format("justlog-text", _parse_line)
JSON = Format("justlog", _parse_record)
