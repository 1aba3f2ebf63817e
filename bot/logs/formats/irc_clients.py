"""Logs in the style of an IRC client: Twitch-Chat-Downloader's (`tcd`), and irssi's.

[0:00:03] <+Alice> hello
16:38 < alice> hello
"""

import re

from bot.logs.rows import Format, Row, message

_SAID = r" <(?P<badge>[ ~&@%+]*)(?P<name>[^>]{1,50})> ?(?P<text>.*)"
_TCD = re.compile(r"\[(?P<stamp>\d[^\]]{2,40})\]" + _SAID)
_IRSSI = re.compile(r"(?P<stamp>\d\d:\d\d(?::\d\d)?)" + _SAID)
_IRSSI_NOTICE = re.compile(r"--- |[\d:]+ +(-!-|\*) ")


def _row(found: re.Match[str] | None) -> Row | None:
    if not found:
        return None
    said = message(found["text"], name=found["name"], moderator=not {"@", "~"}.isdisjoint(found["badge"]))
    return Row(found["stamp"], said if said.text.strip() else None)


def _parse_tcd(line: str) -> Row | None:
    return _row(_TCD.match(line))


def _parse_irssi(line: str) -> Row | None:
    return Row(None) if _IRSSI_NOTICE.match(line) else _row(_IRSSI.match(line))


TCD = Format("tcd-irc-style", _parse_tcd)
IRSSI = Format("irssi", _parse_irssi, short_times_are_hours=True)
