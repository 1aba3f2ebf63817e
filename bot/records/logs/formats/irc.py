"""Raw IRC: justlog's and rustlog's files, bots' own logs, and the recent-messages service's JSON.

@display-name=Alice;tmi-sent-ts=1568505600501 :alice!alice@alice.tmi.twitch.tv PRIVMSG #chan :hello
2019-05-31_09:48:04 — :alice!alice@alice.tmi.twitch.tv PRIVMSG #chan :hello
"""

import re

from bot.chat.irc_lines import LONGEST_LINE, chat_event, parse_line
from bot.crowd.messages import ChatMessage
from bot.records.logs.rows import Format, Row
from bot.records.logs.stamps import ClockTime, is_date, parse_stamp

# A logger may write anything before a line, so this looks for the line's own start: tags, source and command.
_LOGGERS_PREFIX = re.compile(
    r"(.{0,200}?)(?=(?:@[\w/+.-]++[=;]\S*+ )?:(?:[^\s:!]++!|[A-Za-z])[^\s:]*+ (?:[A-Z]{3,}|\d{3})\b|\bPING )"
)
_NOT_CHAT = re.compile(r"\d{3}|CAP|HOSTTARGET|JOIN|PART|P[IO]NG|RECONNECT|WHISPER|\w*(NOTICE|STATE)")
_WORD = re.compile(r"[^\W_]+(?::\d+)*")


def parse_raw(text: object) -> Row | None:
    if not isinstance(text, str) or not (prefix := _LOGGERS_PREFIX.match(text, 0, LONGEST_LINE)):
        return None
    line = parse_line(text[prefix.end() :])
    if line is None:
        return None
    event = chat_event(line)
    if event is None or (line.command == "USERNOTICE" and isinstance(event, ChatMessage) and not event.text):
        return Row(_stamp_in(prefix[1])) if _NOT_CHAT.fullmatch(line.command) else None
    if line.tags is None:
        return Row(_stamp_in(prefix[1]), event)  # a logger stamps only the first line of each batch
    sent = line.tags.get("tmi-sent-ts") or line.tags.get("rm-received-ts") or ""
    return Row(float(sent) / 1000 if sent.isdecimal() else _stamp_in(prefix[1]) or "", event)


def _stamp_in(prefix: str) -> str | None:
    """The longest run of words that is a time. The rest may be a separator, a level or a counter."""
    words = list(_WORD.finditer(prefix))
    for first in words if ":" in prefix else ():
        for last in reversed(words):
            stamp = parse_stamp(text := prefix[first.start() : last.end()])
            if isinstance(stamp, ClockTime) and (is_date(stamp.date) or not stamp.date):
                return text
    return max(re.findall(r"\d[\d.]*", prefix), key=len, default=None)


RAW = Format[str]("irc-raw", parse_raw)
RECENT_MESSAGES = Format[object]("recent-messages", parse_raw)
