"""Which of a table's columns, or of the keys of flat JSON, hold the time, the user and the message."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bot.records.logs.refusals import by_columns
from bot.records.logs.stamps import UNITS, is_date
from common.errors import UserError
from common.loose_json import as_text
from common.terminal import printable


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# Folded, and best first. An offset beats a date: in a highlight, the date is that of the copying.
TIME = _names(
    "timeinseconds contentoffsetseconds offsetseconds seconds secs sec second timeseconds times timeminutes "
    "timesec elapsedseconds timems offsetms timestampms ms milliseconds minutes offset timeoffset elapsed "
    "elapsedtime videotime vodtime streamtime timecode timestamp datetime dateandtime time t ts tmisentts "
    "unixtime epoch timeutc timestamputc utc localtime messagetime timesent createdat created "
    "sentat sent postedat publishedat when timetext "
    "zeit uhrzeit zeitstempel heure hora tiempo 時刻 時間 日時 タイムスタンプ"
)
DATE = _names("date day dateutc datum fecha 日付")
USER_ID = _names("userid authorid commenterid chatterid senderid viewerid authorchannelid uid")
LOGIN = _names("login userlogin commenterlogin commentername username authorname senderusername")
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
_VIDEO = re.compile(
    r"(video|vod|stream|broadcast|clip|episode)(id|title|name|url|link|number)?|contentid|url|title|file(name)?"
)
_LARGER_UNITS = frozenset({"minute", "minutes", "min", "hour", "hours"})
_NOT_THE_ROLE = re.compile("channel|colou?r|type|count|badge|level|zone|length|(?<=message)id")
_NO_ID = re.compile(
    r"|N/?A|NaN|None|null|#.*[?!A]|\\N|\d[.,]\d+E\+\d+", re.IGNORECASE
)  # or one rounded by Excel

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
    if remark and (unit := UNITS.get(remark[1].strip().removeprefix("in "))):
        unit_name = {0.001: "ms", 1.0: "seconds", 60.0: "minutes"}[unit]
        return ("time" if bare in TIME else bare) + unit_name
    return bare


def missing_roles(header: Iterable[str], chosen: Mapping[str, str]) -> list[str]:
    names = set(map(fold, header))
    wanted = _ROLES | {role: (fold(name),) for role, name in chosen.items()}
    return [role for role, known in wanted.items() if names.isdisjoint(known)]


class Fields:
    """A record's values by folded name. `{"author": {"name": x}}` and the column `author.name` are alike."""

    def __init__(self, record: dict[str, Any]) -> None:
        self._values = {fold(name): as_text(value).strip() for name, value in flattened(record).items()}

    def has(self, *names: str) -> bool:
        return not self._values.keys().isdisjoint(names)

    def first(self, *names: str) -> str:
        """The first of these that is not blank."""
        return next(filter(None, map(self._values.get, names)), "")

    def stamp(self, times: Sequence[str] = TIME, dates: Sequence[str] = DATE) -> str:
        """The time, with the unit in its column's name, or after the date from a column of its own."""
        column, date = next(filter(self._values.get, times), None), self.first(*dates)
        if column is None:
            return "" if self.has(*times) else date
        time = self._values[column]
        if ":" in time:
            is_bare_time = re.match(r"\d\d?:", time) and len(date) < _LONGEST_DATE
            return f"{date} {time}" if is_bare_time and is_date(date) else time
        unit = _UNIT_IN_NAME.search(column)
        return f"{time} {unit[0]}" if unit and time[-1].isdigit() else time


def flattened(record: dict[str, Any]) -> dict[str, Any]:
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat.update({f"{key}.{inner}": part for inner, part in value.items()})
        else:
            flat[key] = value
    return flat


@dataclass(frozen=True)
class Columns:
    """Folded names. Each part has one column or none, so that no blank cell is filled from elsewhere."""

    time: Sequence[str]
    date: Sequence[str]
    user_id: Sequence[str]
    login: Sequence[str]
    name: Sequence[str]
    text: Sequence[str]
    videos: Sequence[str]  # any number
    notes: list[str]


class ColumnsError(UserError):
    """The text follows the file's name."""


def choose_columns(header: list[str], sample: list[Any], chosen: Mapping[str, str]) -> Columns:
    """`chosen` is what --columns says: a name or a number for some of the roles."""
    chosen, notes = {role: _column_called(name, header) for role, name in chosen.items()}, []
    free = [name for name in header if name not in chosen.values()]
    if missing := [role for role in missing_roles(free, {}) if role not in chosen]:
        hinted = {role: name for role in missing if (name := _hinted_column(free, role))}
        if len(missing) > 1 or not hinted:
            raise _unclear(header, missing, chosen | hinted)
        notes = [
            f"Took the column `{printable(name, limit=80)}` for the {role}." for role, name in hinted.items()
        ]
        chosen |= hinted
    rows = [Fields(record) for record in sample if isinstance(record, dict)]
    names = set(map(fold, free))

    def best(known: Sequence[str], role: str | None = None) -> list[str]:
        if role in chosen:
            return [fold(chosen[role])]
        present = [name for name in known if name in names]
        return ([name for name in present if any(row.first(name) for row in rows)] or present)[:1]

    time, user_id = best(TIME, "time"), [] if "user" in chosen else best(USER_ID)
    if "time" not in chosen and _is_part_of_a_time(rows, time, names):
        raise ColumnsError(
            f"has its times in several columns. Join them in one, as in 1:05:07. {_listing(header)}"
        )
    name_columns = [*best(LOGIN), *best(NAME)]
    if user_id and name_columns and not _are_sound_ids(rows, user_id, name_columns):
        user_id = []
    return Columns(
        time=time,
        date=best(DATE),
        user_id=user_id,
        login=[] if "user" in chosen else best(LOGIN),
        name=best(NAME, "user"),
        text=best(TEXT, "message"),
        videos=sorted(filter(_VIDEO.fullmatch, names)),
        notes=notes,
    )


def _is_part_of_a_time(rows: list[Fields], time: Sequence[str], names: set[str]) -> bool:
    is_seconds = any(name.startswith("sec") for name in time)
    return (
        is_seconds
        and bool(names & _LARGER_UNITS)
        and all(re.fullmatch(r"[0-5]?\d?", row.first(*time)) for row in rows)
    )


def _are_sound_ids(rows: list[Fields], user_id: Sequence[str], names: Sequence[str]) -> bool:
    """Not if some are missing, or if they number the rows. A few viewers may share a name."""
    named = [(row.first(*user_id), name) for row in rows if (name := row.first(*names))]
    ids, distinct_names = ({pair[place] for pair in named} for place in (0, 1))
    return not any(map(_NO_ID.fullmatch, ids)) and len(ids) <= len(distinct_names) * 1.1 + 1


def _column_called(name: str, header: list[str]) -> str:
    found = [each for each in header if each == name] or [each for each in header if fold(each) == fold(name)]
    if found:
        return found[0]
    if name in map(str, range(1, len(header) + 1)):
        return header[int(name) - 1]
    raise ColumnsError(
        f"has no column `{printable(name, limit=80)}`, which --columns names. {_listing(header)}"
    )


def _hinted_column(header: list[str], role: str) -> str | None:
    """The one column of an unknown name that hints at `role`, as `Time of post` does."""
    known = {*MESSAGE_ID, *(name for names in _ROLES.values() for name in names)}
    unknown = [name for name in header if fold(name) not in known and not _NOT_THE_ROLE.search(fold(name))]
    hinted = [name for name in unknown if re.search(_HINTS[role], fold(name))]
    return hinted[0] if len(hinted) == 1 else None


def _unclear(header: list[str], missing: list[str], likely: Mapping[str, str]) -> ColumnsError:
    if missing == ["time"] and len(header) < len(_ROLES):
        return ColumnsError(
            f"has no time stamps, so it cannot be replayed. {_listing(header)} Add one called `time`."
        )
    usual = {
        role: next((name for name in header if fold(name) in known), "") for role, known in _ROLES.items()
    }
    names = usual | dict(likely)
    example = ",".join(
        f"{role}={name if name.isidentifier() else header.index(name) + 1 if name else letter}"
        for (role, name), letter in zip(names.items(), "ABC", strict=True)
    )
    roles = ", ".join([*missing[:-2], " or ".join(missing[-2:])])
    return ColumnsError(
        f"has no {roles} column of a usual name. {_listing(header)}",
        by_columns("Say which is which, by name or by number", example),
    )


def _listing(header: list[str]) -> str:
    return f"Its columns are: {printable(', '.join(header), limit=600) or 'none'}."
