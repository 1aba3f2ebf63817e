"""The usual names of a table's columns, which also serve for the keys of flat JSON."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from bot.logs.rows import as_text
from bot.logs.stamps import UNITS, date_readings


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Folded, and best first. An offset beats a date: in a highlight, the date is that of the copying.
TIME = _names(
    "timeinseconds contentoffsetseconds offsetseconds seconds secs sec second timeseconds times "
    "timesec elapsedseconds timems offsetms timestampms ms milliseconds minutes offset timeoffset elapsed "
    "elapsedtime videotime vodtime streamtime timecode timestamp datetime dateandtime time t ts tmisentts "
    "unixtime epoch timeutc timestamputc utc localtime messagetime timesent createdat created "
    "sentat sent postedat publishedat when timetext "
    "zeit uhrzeit zeitstempel heure hora tiempo 時刻 時間 日時 タイムスタンプ"
)
DATE = _names("date day dateutc datum fecha 日付")
USER_ID = _names("userid authorid commenterid chatterid senderid viewerid authorchannelid uid")
LOGIN = _names("login userlogin commenterlogin commentername username authorname")
NAME = _names(
    "displayname authordisplayname commenterdisplayname userdisplayname user author viewer viewername "
    "chatter chattername sender sendername commenter nick nickname name from who speaker person "
    "account handle benutzer nutzer benutzername utilisateur pseudo usuario "
    "ユーザー ユーザー名 名前 投稿者"
)
TEXT = _names(
    "message messagebody messagetext messagecontent chatmessage text msg body comment commenttext content "
    "chat messages said command vote what nachricht mensaje texte メッセージ コメント 本文"
)
MESSAGE_ID = _names("messageid")

_ROLES = {"time": TIME + DATE, "user": USER_ID + LOGIN + NAME, "message": TEXT}
_HINTS = {
    "time": "time|date|stamp|offset",
    "user": "user|name|author|viewer",
    "message": "message|text|comment",
}
_LONGEST_DATE = 40
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_UNIT_IN_NAME = re.compile(r"(ms|milliseconds|secs?|seconds?|minutes|(?<=time)s)$")


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """`User Name`, `user_name` and `USERNAME (Twitch)` are one column. `Time (ms)` is `timems`."""
    name = unicodedata.normalize("NFKC", name[:80]).casefold()
    bare = re.sub(r"[\W_]", "", _BRACKETS.sub("", name))
    remark = _BRACKETS.search(name)
    if remark and bare in TIME and (unit := UNITS.get(remark[1].strip().removeprefix("in "))):
        return {0.001: "timems", 1.0: "seconds", 60.0: "minutes"}[unit]
    return bare


def missing_roles(header: Iterable[str]) -> list[str]:
    names = set(map(fold, header))
    return [role for role, known in _ROLES.items() if names.isdisjoint(known)]


def likely_column(header: list[str], role: str) -> str | None:
    """The one column of an unknown name that hints at `role`, as `Time of post` does."""
    known = {name for names in _ROLES.values() for name in names}
    hinted = [name for name in header if fold(name) not in known and re.search(_HINTS[role], fold(name))]
    return hinted[0] if len(hinted) == 1 else None


class Fields:
    """A record's values by folded name. `{"author": {"name": x}}` and the column `author.name` are alike."""

    def __init__(self, record: dict[str, Any]) -> None:
        self._values: dict[str, str] = {}
        for key, value in record.items():
            if isinstance(value, dict):
                self._values.update({fold(f"{key}.{inner}"): as_text(part) for inner, part in value.items()})
            else:
                self._values[fold(key)] = as_text(value)

    def has(self, *names: str) -> bool:
        return not self._values.keys().isdisjoint(names)

    def first(self, *names: str) -> str:
        """The first of these that is not blank."""
        return self._values.get(self._filled(names), "").strip()

    def stamp(self) -> str:
        """The time, with the unit in its column's name, or after the date from a column of its own."""
        column = self._filled(TIME)
        time, date = self.first(column), self.first(*DATE)
        if ":" in time:
            is_bare_time = re.match(r"\d\d?:", time) and len(date) < _LONGEST_DATE
            return f"{date} {time}" if is_bare_time and date_readings(date) != (None, None) else time
        if not time:
            return "" if self.has(*TIME) else date
        unit = _UNIT_IN_NAME.search(column)
        return f"{time} {unit[0]}" if unit and time[-1].isdigit() else time

    def _filled(self, names: Iterable[str]) -> str:
        return next((name for name in names if name in self._values and self._values[name].strip()), "")
