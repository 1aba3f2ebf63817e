"""Logs in the style of an IRC client. The second line of each pair is a /me.

[0:00:03] <+Alice> hello          Twitch-Chat-Downloader (`tcd`) and twitch-chatlog
[0:00:04] ** Alice waves
[19:00:30] <!%Alice> hello        Chatty, under `# Log started: 2026-02-01 19:00:00 +0100`
[19:00:35] <!%Alice>* waves
16:38 < alice> hello              irssi, under `--- Log opened Sun Mar 01 16:00:00 2026`
16:39  * alice waves
"""

import re

from bot.records.logs.rows import Format, Row, message, name_and_login, resubscription

_BADGES = r"(?P<badges>[ ~&@%+!$^]*+)"
_SAID = re.compile(rf"<{_BADGES}(?P<name>[^>]{{1,200}})>(?:\*(?= ))? ?(?P<text>.*)")
_ACTED = re.compile(rf"\*\*? {_BADGES}(?P<name>\S{{1,200}}) (?P<text>.*)")

_IN_BRACKETS = re.compile(r"\[(?P<stamp>\d[^\]]{2,40})\](?:\[#?\w+\])? +(?P<rest>.*)")
_CHATTY_SESSION = re.compile(r"^# Log (?:started: (?P<stamp>.*)|closed: )", re.MULTILINE)
_CHATTY_NOTICE = re.compile(r"\[Notification\] (.*?!) \[(.*)\]")  # the second part is the viewer's text
_IRSSI = re.compile(r"(?P<stamp>\d\d:\d\d(?::\d\d)?) +(?P<rest>.*)")
_IRSSI_DATE = re.compile(
    r"--- (?:Log opened|Day changed) (?P<day>\D+ \d\d?) (?P<time>[\d:]+ )?(?P<year>\d{4})"
)


def _row(stamped: re.Match[str] | None) -> Row | None:
    if not (stamped and (found := _SAID.match(stamped["rest"]) or _ACTED.match(stamped["rest"]))):
        return None
    is_moderator = not {"@", "~"}.isdisjoint(found["badges"])
    said = message(found["text"], moderator=is_moderator, **name_and_login(found["name"]))
    return Row(stamped["stamp"], said if said.text.strip() else None)


def _parse_tcd(line: str) -> Row | None:
    return _row(_IN_BRACKETS.match(line))


def _parse_chatty(line: str) -> Row | None:
    if session := _CHATTY_SESSION.match(line):
        return Row(session["stamp"])
    if stamped := _IN_BRACKETS.match(line):
        if notice := _CHATTY_NOTICE.match(stamped["rest"]):
            return Row(stamped["stamp"], resubscription(" ".join(notice.groups())))
        return _row(stamped) or Row(stamped["stamp"])
    return Row(None) if line.strip() == "-" else None


def _parse_irssi(line: str) -> Row | None:
    if date := _IRSSI_DATE.match(line):
        return Row(f"{date['day']} {date['year']} {date['time'] or '00:00:00'}")
    stamped = _IRSSI.match(line)
    is_notice = line.startswith("--- ") or (stamped and stamped["rest"].startswith("-!- "))
    return Row(None) if is_notice else _row(stamped)


TCD = Format("tcd-irc-style", _parse_tcd)
CHATTY = Format("chatty", _parse_chatty, mark=_CHATTY_SESSION, short_times_are_hours=True)
IRSSI = Format("irssi", _parse_irssi, short_times_are_hours=True)
