"""Raw IRC: justlog's and rustlog's files, bots' own logs, and the recent-messages service's JSON.

@display-name=Alice;tmi-sent-ts=1568505600501 :alice!alice@alice.tmi.twitch.tv PRIVMSG #chan :hello
2019-05-31_09:48:04 — :alice!alice@alice.tmi.twitch.tv PRIVMSG #chan :hello
"""

import re

from bot.chat.irc_lines import chat_event, parse_line
from bot.logs.rows import Format, Row

_LOGGERS_PREFIX = re.compile(r"(?:\[?(?P<stamp>\d[^\]@]{3,40}?)\]? +)?(?:[—<>-] +)?(?=[@:]\w|PING )")
_NOT_CHAT = re.compile(r"\d{3}|CAP|HOSTTARGET|JOIN|PART|P[IO]NG|RECONNECT|WHISPER|\w*(NOTICE|STATE)")


def parse_raw(text: object) -> Row | None:
    if not isinstance(text, str) or not (prefix := _LOGGERS_PREFIX.match(text)):
        return None
    line = parse_line(text[prefix.end() :])
    if line is None:
        return None
    event = chat_event(line)
    if event is None:
        return Row(prefix["stamp"]) if _NOT_CHAT.fullmatch(line.command) else None
    if line.tags is None:
        return Row(prefix["stamp"], event)  # a logger stamps only the first line of each batch
    sent = line.tags.get("tmi-sent-ts") or line.tags.get("rm-received-ts") or ""
    return Row(float(sent) / 1000 if sent.isdecimal() else prefix["stamp"] or "", event)


RAW = Format[str]("irc-raw", parse_raw)
RECENT_MESSAGES = Format[object]("recent-messages", parse_raw)
