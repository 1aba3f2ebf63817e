"""The standings in SQLite. Every method waits for the disk, and raises sqlite3.Error if that fails."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from bot.crowd.events import Viewer, Voter
from bot.crowd.words import name_key
from bot.records.names.gate import Points
from bot.records.standings.fighters import Fighters, Fought
from bot.records.standings.points import Award
from bot.records.standings.schema import prepare
from bot.show.events import Joined

NIGHT_GAP = 6 * 3600  # seconds without a round, after which a new night begins

_WHO = "source, viewer, name, login"
_PAY = (
    """INSERT INTO viewers
    VALUES (:channel, :source, :viewer, :season, :name, :key, :login, :points, 1, :utc, :record, 0, 0)
    ON CONFLICT (source, viewer, channel, season) DO UPDATE SET
    name = :name, name_key = :key, login = :login, seen = :utc, record = max(record, :record),
    points = points + :points, rounds = rounds + 1""",
    """INSERT INTO nights VALUES (:channel, :source, :viewer, :season, :night, :points, 1)
    ON CONFLICT (source, viewer, channel, season, night) DO UPDATE SET
    points = points + :points, rounds = rounds + 1""",
)


class Calendar(NamedTuple):
    """A channel's. Times are Unix times."""

    channel: str
    season: int = 1
    night: int = 0
    last_round: float = 0
    season_began: float = 0
    paid_before: float = 0  # rounds before this were paid under the first format
    best_floor: int = 1  # of the ladder
    best_reached: float = 0


class Nights(NamedTuple):
    channel: str
    season: int
    first: int
    last: int


class Payday(NamedTuple):
    """One round's awards."""

    show: str  # the same for every copy of its journal
    time: float  # on the journal's clock
    utc: float
    awards: list[Award]
    floor: int = 0  # of the ladder, that the round has reached
    fought: Fought = Fought()


class Store:
    """A `login` is a channel's name of the day. Its table is the one that it had under any earlier name."""

    def __init__(self, db: sqlite3.Connection, file: object = "") -> None:
        self._db = db
        db.execute("PRAGMA secure_delete = ON")  # so that a viewer who is forgotten leaves no trace
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA cache_size = -24000")  # kB, for a raid's round
        prepare(db, file)

    @property
    def id(self) -> str:
        """It changes when the file is made anew."""
        return str(self._first("SELECT id FROM about")[0])

    # Reading.

    def logins(self) -> list[str]:
        """Each channel's latest. The last to have played comes first."""
        latest = "SELECT login FROM logins WHERE logins.channel = channels.channel ORDER BY rowid DESC"
        query = f"SELECT ifnull(({latest}), channel) FROM channels ORDER BY last_round DESC"
        return list(dict.fromkeys(login for (login,) in self._db.execute(query)))

    def calendar(self, login: str) -> Calendar:
        (channel,) = self._first("SELECT channel FROM logins WHERE login = ?", login) or [login]
        return Calendar(*self._first("SELECT * FROM channels WHERE channel = ?", channel) or [channel])

    def best(self, channel: str, season: int) -> Iterator[Points]:
        query = f"SELECT {_WHO}, points, rounds FROM viewers WHERE channel = ? AND season = ?"
        return self._points(f"{query} ORDER BY points DESC", channel, season)

    def best_of(self, nights: Nights) -> Iterator[Points]:
        query = f"""
            SELECT {_WHO}, sum(nights.points), sum(nights.rounds)
            FROM nights JOIN viewers USING (source, viewer, channel, season)
            WHERE channel = ? AND season = ? AND night BETWEEN ? AND ? GROUP BY 1, 2 ORDER BY 5 DESC
        """
        return self._points(query, *nights)

    def record_holders(self, now: Calendar) -> Iterator[Viewer]:
        """Those who called in the fight that reached the best floor."""
        query = f"SELECT {_WHO} FROM viewers WHERE channel = ? AND record = ? ORDER BY points DESC"
        return (Viewer(*row) for row in self._db.execute(query, (now.channel, now.best_floor)))

    def fighters(self, now: Calendar) -> Fighters:
        return Fighters(self._db, now.channel, now.season)

    def nights_of(self, show: str) -> Nights | None:
        found = self._first("SELECT channel, season, first_night, last_night FROM shows WHERE show = ?", show)
        return Nights(*found) if found else None

    def rank_of(self, voter: Voter, channel: str, season: int) -> tuple[int, int] | None:
        """With the points. Equal points share a rank."""
        query = """
            SELECT 1 + (
                SELECT count(*) FROM viewers
                WHERE channel = own.channel AND season = own.season AND points > own.points
            ), points FROM viewers AS own WHERE source = ? AND viewer = ? AND channel = ? AND season = ?
        """
        return self._first(query, *voter, channel, season) or None

    def knows(self, voter: Voter, channel: str) -> bool:
        query = "SELECT 1 FROM viewers WHERE source = ? AND viewer = ? AND channel = ?"
        return bool(self._first(query, *voter, channel))

    def viewer(self, voter: Voter) -> Viewer | None:
        return next(self._viewers("source = ? AND viewer = ?", *voter), None)

    def viewers_named(self, name: str) -> Iterator[Viewer]:
        return self._viewers("? IN (name_key, login)", _storable(name))

    def viewers(self) -> Iterator[Viewer]:
        """The latest to have played come first."""
        return self._viewers("1")

    # Writing. Each change can be made again with no effect, so a journal may be read any number of times.

    def pay(self, login: str, payday: Payday) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if self._first(
                "SELECT 1 FROM shows WHERE show = ? AND paid_until >= ?", payday.show, payday.time
            ):
                return
            now = self.calendar(login)
            if payday.utc >= now.paid_before:
                night = now.night + (payday.utc - now.last_round > NIGHT_GAP)
                if record := payday.floor * (payday.floor > now.best_floor):
                    now = now._replace(best_floor=record, best_reached=payday.utc)
                self._save(now := now._replace(night=night, last_round=payday.utc))
                self._add(payday, now, record)
                self.fighters(now).note(payday.fought, payday.utc)
            if payday.utc >= now.last_round - NIGHT_GAP:  # of earlier nights, the first format kept no points
                before = self.nights_of(payday.show)
                nights = Nights(now.channel, now.season, before.first if before else now.night, now.night)
                self._db.execute("REPLACE INTO shows VALUES (?, ?, ?, ?, ?, ?)", (*payday[:2], *nights))

    def dress(self, login: str, joined: Joined, utc: float) -> None:
        with self._db:
            self.fighters(self.calendar(login)).dress(joined.voter, joined.body, joined.colour, utc)

    def start_season(self, login: str, utc: float) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            if utc > (now := self.calendar(login)).season_began:
                self._save(now._replace(season=now.season + 1, season_began=utc))

    def note_channel(self, login: str, channel_id: str) -> None:
        (channel,) = self._first("SELECT channel FROM logins WHERE id = ?", channel_id) or [login]
        with self._db:
            self._db.execute("REPLACE INTO logins VALUES (?, ?, ?)", (login, channel_id, channel))

    def forget(self, voter: Voter, asked: float) -> None:
        """In every channel and season, unless they have played since. A future date is a clock's slip."""
        self._delete("source = ? AND viewer = ? AND (seen <= ? OR seen > ?)", *voter, asked, time.time() + 60)

    def forget_unseen(self, source: str, since: float) -> None:
        """In every channel and season, those of one chat who have not played in it since then."""
        self._delete("source = ? AND seen < ?", source, since)

    # Which journals need not be read again.

    def sizes_when_done(self, job: str) -> dict[str, int]:
        return dict(self._db.execute("SELECT file, size FROM journals WHERE job = ?", [job]))

    def note_done(self, job: str, sizes: Iterable[tuple[str, int]]) -> None:
        with self._db:
            self._db.executemany("REPLACE INTO journals VALUES (?, ?, ?)", ((f, job, s) for f, s in sizes))

    def _add(self, payday: Payday, now: Calendar, record: int) -> None:
        for statement in _PAY:
            common = now._asdict() | {"utc": payday.utc, "record": record}
            self._db.executemany(statement, (common | _values(each) for each in payday.awards))

    def _delete(self, condition: str, *values: object) -> None:
        """It looks first, so that a file which is locked or read-only is no obstacle without need."""
        for table in ("viewers", "looks"):
            if self._first(f"SELECT 1 FROM {table} WHERE {condition}", *values):
                with self._db:
                    self._db.execute(f"DELETE FROM {table} WHERE {condition}", values)

    def _save(self, calendar: Calendar) -> None:
        self._db.execute("REPLACE INTO channels VALUES (?, ?, ?, ?, ?, ?, ?, ?)", calendar)

    def _viewers(self, condition: str, *values: str) -> Iterator[Viewer]:
        query = f"SELECT {_WHO}, max(seen) FROM viewers WHERE {condition} GROUP BY 1, 2 ORDER BY 5 DESC"
        return (Viewer(*row[:4]) for row in self._db.execute(query, values))

    def _points(self, query: str, *values: object) -> Iterator[Points]:
        return ((Viewer(*who), points, rounds) for *who, points, rounds in self._db.execute(query, values))

    def _first(self, query: str, *values: object) -> tuple[Any, ...]:
        return self._db.execute(query, values).fetchone() or ()


def _values(award: Award) -> dict[str, object]:
    source, viewer, name, login = map(_storable, award.vote.who)
    who = {"source": source, "viewer": viewer, "name": name, "key": name_key(name), "login": login}
    return {**who, "points": award.points}


def _storable(text: str) -> str:
    """SQLite refuses half an emoji."""
    return text.encode(errors="replace").decode()
