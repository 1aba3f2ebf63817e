"""The standings in SQLite. Every method waits for the disk, and raises sqlite3.Error if that fails."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bot.crowd.events import Voter
from bot.crowd.words import name_key
from bot.standings.points import LONGEST_PAID_STREAK, STREAK, Award
from common.errors import UserError
from common.leaderboard import Standing
from common.stored_files import is_format, user_folder

FORMAT = "crowdfight-standings/1"
NIGHT_GAP = 6 * 3600  # seconds without a round, after which a new night begins

_LOCK_SECONDS = 2

_LISTED = "banned = 0 AND hidden = 0"
_SCHEMA = f"""
    BEGIN IMMEDIATE;
    CREATE TABLE IF NOT EXISTS about AS SELECT '{FORMAT}' AS format;
    CREATE TABLE IF NOT EXISTS channels (channel TEXT PRIMARY KEY, season INT, night INT, last_round REAL);
    CREATE TABLE IF NOT EXISTS hidden_names (channel TEXT, name_key TEXT, PRIMARY KEY (channel, name_key));
    CREATE TABLE IF NOT EXISTS viewers (
        channel TEXT, source TEXT, viewer TEXT, season INT, name TEXT, name_key TEXT, banned INT, hidden INT,
        points INT, rounds INT, streak INT, night INT, night_points INT, night_rounds INT, seen REAL,
        PRIMARY KEY (channel, source, viewer, season)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS by_points ON viewers (channel, season, banned, hidden, points);
    CREATE INDEX IF NOT EXISTS by_night ON viewers (channel, season, banned, hidden, night, night_points);
    COMMIT;
"""
_EARNED = f":points + :won * {STREAK} * min(streak, {LONGEST_PAID_STREAK})"
_ADD_AWARD = f"""
    INSERT INTO viewers VALUES (
        :channel, :source, :viewer, :season, :name, :name_key, 0, :hidden,
        :points, 1, :won, :night, :points, 1, :now
    ) ON CONFLICT (channel, source, viewer, season) DO UPDATE SET
        name = :name, name_key = :name_key, banned = 0, hidden = :hidden, seen = :now,
        points = points + {_EARNED}, rounds = rounds + 1, streak = :won * (streak + 1), night = :night,
        night_points = (night = :night) * night_points + {_EARNED},
        night_rounds = (night = :night) * night_rounds + 1
"""
_VIEWER = "channel = ? AND source = ? AND viewer = ?"


def standings_file() -> Path:
    return user_folder() / "standings.sqlite3"


class Store:
    """One channel's, for one thread. With no `path` it is kept in memory."""

    def __init__(self, path: Path | None, channel: str) -> None:
        self.channel = channel
        self._db = sqlite3.connect(path or ":memory:", timeout=_LOCK_SECONDS)
        try:
            self._check_format(path)
            self._db.execute("PRAGMA secure_delete = ON")  # so that a viewer who is forgotten leaves no trace
            self._db.execute("PRAGMA cache_size = -24000")  # kB, for a raid's round
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def channels(self) -> list[str]:
        """The latest to have played comes first."""
        return [name for (name,) in self._db.execute("SELECT channel FROM channels ORDER BY last_round DESC")]

    def season(self) -> int:
        return self._calendar()[0]

    def hidden_names(self) -> frozenset[str]:
        rows = self._db.execute("SELECT name_key FROM hidden_names WHERE channel = ?", [self.channel])
        return frozenset(name for (name,) in rows)

    def best(self, count: int, *, season: int | None = None) -> list[Standing]:
        return self._best("points, rounds", "", [season or self.season(), count])

    def best_of_night(self, count: int, *, now: float | None = None) -> list[Standing]:
        """Of the latest night, unless that is over by `now`."""
        season, night, _ = self._calendar(now)
        return self._best("night_points, night_rounds", "AND night = ?", [season, night, count])

    def knows(self, voter: Voter) -> bool:
        return bool(self._first(f"SELECT 1 FROM viewers WHERE {_VIEWER}", self.channel, *voter))

    def rank_of(self, voter: Voter) -> tuple[int, int] | None:
        """With the points. Equal points share a rank."""
        season = self.season()
        if not (
            own := self._first(
                f"SELECT points FROM viewers WHERE {_VIEWER} AND season = ?", self.channel, *voter, season
            )
        ):
            return None
        better = f"SELECT count(*) FROM viewers WHERE channel = ? AND season = ? AND points > ? AND {_LISTED}"
        return 1 + self._first(better, self.channel, season, own[0])[0], own[0]

    def add_round(self, awards: Iterable[Award], now: float) -> None:
        """All or nothing. Whoever can vote is no longer banned, so a time-out costs no points."""
        season, night, _ = self._calendar(now)
        hidden = self.hidden_names()
        common = {"channel": self.channel, "season": season, "night": night, "now": now}
        rows = (
            {
                **common,
                "source": each.voter[0],
                "viewer": each.voter[1],
                "name": (name := each.name.encode(errors="replace").decode()),  # SQLite refuses half an emoji
                "name_key": (key := name_key(name)),
                "hidden": key in hidden,
                "points": each.points,
                "won": each.won,
            }
            for each in awards
        )
        with self._db:
            self._set_calendar(season, night, now)
            self._db.executemany(_ADD_AWARD, rows)

    def ban(self, voter: Voter) -> None:
        with self._db:
            self._db.execute(f"UPDATE viewers SET banned = 1 WHERE {_VIEWER}", [self.channel, *voter])

    def forget(self, voter: Voter) -> bool:
        """Whether there was anything to forget."""
        with self._db:
            return (
                self._db.execute(f"DELETE FROM viewers WHERE {_VIEWER}", [self.channel, *voter]).rowcount > 0
            )

    def forget_unseen(self, source: str, since: float) -> None:
        """In every channel and season, those of one chat who have not played in it since then."""
        with self._db:
            self._db.execute("DELETE FROM viewers WHERE source = ? AND seen < ?", (source, since))

    def hide(self, name: str, is_hidden: bool) -> None:
        whose = self.channel, name_key(name)
        with self._db:
            self._db.execute("DELETE FROM hidden_names WHERE channel = ? AND name_key = ?", whose)
            if is_hidden:
                self._db.execute("INSERT INTO hidden_names VALUES (?, ?)", whose)
            self._db.execute(
                "UPDATE viewers SET hidden = ? WHERE channel = ? AND name_key = ?", (is_hidden, *whose)
            )

    def start_season(self) -> None:
        season, night, last_round = self._calendar()
        with self._db:
            self._set_calendar(season + 1, night, last_round)

    def _check_format(self, path: Path | None) -> None:
        tables = {name for (name,) in self._db.execute("SELECT name FROM sqlite_master")}
        if not tables:
            self._db.executescript(_SCHEMA)
        elif "about" not in tables or not is_format(
            "".join(self._first("SELECT format FROM about")), FORMAT, path
        ):
            raise UserError(f"{path} does not hold crowdfight's standings. Move it elsewhere.")
        elif not self._first("SELECT 1 FROM pragma_table_info('viewers') WHERE name = 'seen'"):
            self._db.execute("ALTER TABLE viewers ADD COLUMN seen REAL")  # the first files lack it

    def _calendar(self, now: float | None = None) -> tuple[int, int, float]:
        """The season, the night and the time of the last round."""
        found = self._first("SELECT season, night, last_round FROM channels WHERE channel = ?", self.channel)
        season, night, last_round = found or (1, 0, 0.0)
        return season, night + (now is not None and now - last_round > NIGHT_GAP), last_round

    def _set_calendar(self, season: int, night: int, last_round: float) -> None:
        self._db.execute(
            "REPLACE INTO channels VALUES (?, ?, ?, ?)", (self.channel, season, night, last_round)
        )

    def _best(self, columns: str, condition: str, values: list[int]) -> list[Standing]:
        query = f"""SELECT name, {columns}, source FROM viewers
            WHERE channel = ? AND season = ? {condition} AND {_LISTED} ORDER BY 2 DESC LIMIT ?"""
        return [Standing(*row) for row in self._db.execute(query, [self.channel, *values])]

    def _first(self, query: str, *values: object) -> tuple[Any, ...]:
        return self._db.execute(query, values).fetchone() or ()
