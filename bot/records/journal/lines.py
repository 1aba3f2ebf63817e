"""The journal on disk: a line that names the format, then one JSON object for each entry.

It can be read while it is being written, and after a crash.
"""

import json
import logging
import re
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, fields, is_dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from bot.crowd.events import Call, NewCount, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.requests import HoldFight, NewScore, Skip, StartFight
from bot.records.journal.entries import Amount, Chosen, DatedSecond, Entry, Start
from bot.records.journal.released import released_choice
from bot.show.commands import NewSeason
from bot.show.events import (
    Billed,
    CallOpened,
    ChannelFound,
    Exchange,
    HealthChanged,
    Joined,
    Left,
    Recalled,
    RoundStarted,
    UltimateThrown,
)
from common.errors import UserError
from common.model import (
    ROLES,
    ClockRead,
    Corner,
    Fighter,
    MatchWon,
    Pair,
    PlayedRound,
    RoundResult,
    Team,
    Tuning,
    paired,
    side_of,
)
from common.platforms import TWITCH
from common.stored_files import is_format
from common.textfiles import TextFile, open_text

_log = logging.getLogger(__name__)

FORMAT = "crowdfight-journal/1"
HEADER = json.dumps({"format": FORMAT})

_FORMAT = re.compile(r'\s*\{\s*"format"\s*:\s*"(crowdfight-journal/[0-9]{1,9})"')
_DAMAGE = (ValueError, KeyError, TypeError, OverflowError, RecursionError)
_BY_VIEWERS = '{"type":"vote"', '{"type":"call"'
_LONGEST_SHOW = 10**9  # seconds
_FIRST_SOURCE = TWITCH  # of the votes in journals that name none

# These are stored field for field. A round takes two lines of other shapes, `round` and `result`.
_KINDS: dict[str, type[Entry]] = {
    "start": Start,
    "second": DatedSecond,
    "outage": HealthChanged,
    "vote": Vote,
    "retraction": Retraction,
    "pause": Pause,
    "pin": Pin,
    "resume": Resume,
    "reset": Reset,
    "new_count": NewCount,
    "retune": Retune,
    "ultimate": UltimateThrown,
    "call_opened": CallOpened,
    "call": Call,
    "exchange": Exchange,
    "join": Joined,
    "recalled": Recalled,
    "billed": Billed,
    "leave": Left,
    "match": MatchWon,
    "clock": ClockRead,
    "start_fight": StartFight,
    "hold_fight": HoldFight,
    "skip": Skip,
    "new_score": NewScore,
    "options": Chosen,
    "new_season": NewSeason,
    "channel": ChannelFound,
}
_NAMES = {kind: name for name, kind in _KINDS.items()} | {RoundStarted: "round", PlayedRound: "result"}


def encode(entry: Entry | RoundStarted, time_shift: float = 0) -> str:
    record: dict[str, Any] = {"type": _NAMES[type(entry)], "time": entry.time + time_shift}
    if isinstance(entry, RoundStarted):
        record |= {"number": entry.number, "contest": entry.contest, "delay": entry.delay}
        for corner in entry.corners:
            its = corner.fighter
            parts = {"": its.player, "_name": its.name, "_id": its.id, "_character": its.character or ""}
            parts |= {"_owner": its.owner} if its.owner else {}
            record |= {corner.role + key: value for key, value in parts.items()}
    elif isinstance(entry, PlayedRound):
        record.update(_result_record(entry))
    else:
        for field, key in _keys(record["type"]):
            record[key] = getattr(entry, field)
    return _ENCODER.encode(record)


def is_journal(head: str) -> bool:
    return _FORMAT.match(head) is not None


def read_journal(path: Path, *, votes: bool = True) -> Iterator[Entry]:
    """The entries in order. A crash may cut the last line off; any other damaged line gets a warning."""
    damaged: list[int] = []
    number = 0
    with open_text(path) as file:
        for number, _, entry in numbered_entries(file, votes=votes):
            if entry:
                yield entry
            else:
                damaged.append(number)
    if damaged and damaged[0] != number:
        _log.warning("%s: skipped %d damaged lines. The first is line %d.", path, len(damaged), damaged[0])


def numbered_entries(file: TextFile, *, votes: bool = True) -> Iterator[tuple[int, str, Entry | None]]:
    """Each line's number, text and entry, which is None if the line is cut off or damaged."""
    _check_format(file.head, file.path)
    decoder = _Decoder()
    for number, line in enumerate(file.lines(), start=1):
        # Most lines of a busy night are votes or calls, so they are told apart without the cost of decoding.
        if not line.strip() or is_journal(line) or (not votes and line.startswith(_BY_VIEWERS)):
            continue
        try:
            if entry := decoder.decode(json.loads(line)):
                yield number, line, entry
        except _DAMAGE:
            yield number, line, None


class Tail:
    """Reads a journal while it grows, each entry once. It goes by lines, whose numbers outlast erasing."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._decoder = _Decoder()
        self._lines, self.offset, self._last_line = 0, 0, b""

    def entries(self) -> Iterator[Entry]:
        """Those that are new. Raises OSError, or a UserError for a file that is no journal."""
        with self.path.open("rb") as file:
            file.seek(self.offset - len(self._last_line))
            if file.read(len(self._last_line)) != self._last_line:  # a name before it was erased
                file.seek(0)
                (self._last_line,) = deque(islice(file, self._lines), maxlen=1) or [b""]
                self.offset = file.tell()
            for line in takewhile(lambda each: each.endswith(b"\n"), file):
                if not self._lines:
                    _check_format(line.decode("utf-8-sig", "replace"), self.path)
                self._lines, self.offset, self._last_line = self._lines + 1, self.offset + len(line), line
                entry = None
                with suppress(*_DAMAGE):
                    entry = self._decoder.decode(json.loads(line))
                if entry:
                    yield entry


def _check_format(head: str, path: Path) -> None:
    found = _FORMAT.match(head)
    if not (found and is_format(found[1], FORMAT, path)):
        raise UserError(
            f"{path} is not a crowdfight journal. A show writes one: try `crowdfight replay` on a log."
        )


def _result_record(played: PlayedRound) -> dict[str, Any]:
    agent, winner = side_of(played.corners, "agent"), played.winner
    return {
        "number": played.number,
        "winner": winner and winner.role,
        "winning_side": winner and winner.team,
        "knockout": played.result.knockout,
        "agent_hp": played.result.hp[agent],
        "opponent_hp": played.result.hp[1 - agent],
        "frames": played.result.frames,
        "cheers": played.voters["cheer"],
        "jeers": played.voters["jeer"],
        **({"floor": played.floor, "void": played.is_void, "news": played.news} if played.is_called else {}),
    }


class _Decoder:
    """Remembers what a `result` line leaves to the lines before it: the names, the teams and the start."""

    def __init__(self) -> None:
        self._start = Start(0, datetime.min, "live", "", Tuning(), "", "")  # in case that line is damaged
        self._tuning = self._start.tuning
        self._round_start = self._delay = 0.0
        self._round: dict[str, str] = {}  # what the last `round` line said of the players
        self._tonight: dict[str, str] = {}  # what an older release's lines have chosen in this run

    def decode(self, record: Any) -> Entry | None:
        """None for a line that only prepares a later entry."""
        if not abs(time := float(record["time"])) < _LONGEST_SHOW:
            raise ValueError("not a time")
        if record["type"] == "round":
            self._round = {key: text for key, text in record.items() if isinstance(text, str)}
            self._round_start, self._delay = time, float(record.get("delay", 0))
            return None
        if record["type"] == "result":
            return self._played_round(time, record)
        if texts := released_choice(record, self._tonight):
            self._tonight = texts
            return Chosen(time, texts)
        kind = _KINDS[record["type"]]
        entry: Entry = _checked(
            kind, {"source": _FIRST_SOURCE} | record if kind in (Vote, Retraction) else record
        )
        if isinstance(entry, Start):
            self._start, self._round, self._tonight = entry, {}, {}
        if isinstance(entry, Start | Retune):
            self._tuning = entry.tuning
        return entry

    def _played_round(self, time: float, record: dict[str, Any]) -> PlayedRound:
        keys = ("number", "agent_hp", "opponent_hp", "cheers", "jeers")
        number, agent_hp, opponent_hp, cheers, jeers = (_checked(Amount, record[key]) for key in keys)
        frames = _checked(Amount, record.get("frames", 0))  # the first release did not store them
        return PlayedRound(
            number=number,
            start=self._round_start,
            time=time,
            corners=self._corners(),
            result=RoundResult((agent_hp, opponent_hp), frames, _checked(bool, record["knockout"])),
            voters={"cheer": cheers, "jeer": jeers},
            contest=self._round.get("contest") or self._released_contest(),
            delay=self._delay,
            floor=_checked(Amount, record.get("floor", 0)),
            is_void=_checked(bool, record.get("void", False)),
            news=_checked(str, record.get("news", "")),
        )

    def _released_contest(self) -> str:
        is_tournament = (
            self._tonight["show"] == "tournament" if "show" in self._tonight else self._start.tournament
        )
        first_to = self._tonight.get("first_to", self._start.first_to or 2)
        return f"{'tournament' if is_tournament else 'series'} {first_to}"

    def _corners(self) -> Pair[Corner]:
        start = self._start
        usual = {"agent": str(start.settings.get("agent", "")), "agent_name": start.agent_name}
        line = defaultdict(str, usual | {"opponent_name": start.opponent_name} | self._round)
        teams: Pair[Team] = paired(self._tuning.backs != "agent", "cheer", "jeer")
        words = {"cheer": start.cheer_word, "jeer": start.jeer_word}
        agent, opponent = (
            Corner(
                fighter=Fighter(
                    line[f"{role}_id"],
                    line[f"{role}_name"],
                    line[role],
                    line[f"{role}_character"] or None,
                    owner=line[f"{role}_owner"],
                ),
                steering=int(role == "agent"),
                team=team,
                word=words[team],
            )
            for role, team in zip(ROLES, teams, strict=True)
        )
        return agent, opponent


@cache
def _keys(kind: str) -> list[tuple[str, str]]:
    """Each field but the time, with its key in the file."""
    names = [field.name for field in fields(_KINDS[kind]) if field.name != "time"]
    return [(name, "side" if name == "team" else name) for name in names]


def _checked(kind: Any, value: object) -> Any:
    return _validator(kind).validate_python([value])[0]


@cache
def _validator(kind: Any) -> TypeAdapter[Any]:
    # A list, because pydantic takes no configuration for a bare dataclass.
    return TypeAdapter(list[kind], config=ConfigDict(allow_inf_nan=False))


def _plain(value: object) -> object:
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat(timespec="milliseconds")
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_plain, check_circular=False)
