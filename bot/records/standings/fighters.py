"""Viewers' fighters and the belt, in the standings' file. Only the looks outlast a season."""

import sqlite3
from typing import NamedTuple

from bot.crowd.events import Viewer, Voter
from bot.show.events import Recalled

_VIEWER = "source = ? AND viewer = ? AND channel = ?"


class Fought(NamedTuple):
    """None is a fighter of the house, or a holder who has not come tonight."""

    winner: Voter | None = None
    loser: Voter | None = None
    news: str = ""


class Reign(NamedTuple):
    holder: Viewer
    began: float
    defences: int
    has_ended: bool


class Fighters:
    """Of one channel's season. Whoever changes them holds a transaction."""

    def __init__(self, db: sqlite3.Connection, channel: str, season: int) -> None:
        self._db, self._channel, self._season = db, channel, season

    def of(self, voter: Voter) -> Recalled | None:
        """With no time and no ticket."""
        key = *voter, self._channel
        look = self._db.execute(f"SELECT body, colour FROM looks WHERE {_VIEWER}", key).fetchone()
        query = f"SELECT wins, losses FROM viewers WHERE {_VIEWER} AND season = ? AND wins + losses"
        record = self._db.execute(query, (*key, self._season)).fetchone()
        return Recalled(0, "", *(look or ("", "")), *(record or ())) if look or record else None

    def reigns(self, count: int) -> list[Reign]:
        """The latest first."""
        query = """
            SELECT source, viewer, name, login, began, defences, has_ended
            FROM reigns JOIN viewers USING (source, viewer, channel, season)
            WHERE channel = ? AND season = ? ORDER BY began DESC LIMIT ?
        """
        rows = self._db.execute(query, (self._channel, self._season, count))
        return [Reign(Viewer(*who), began, defences, bool(ended)) for *who, began, defences, ended in rows]

    def dress(self, voter: Voter, body: str, colour: str, utc: float) -> None:
        self._db.execute(
            """INSERT INTO looks VALUES (?1, ?2, ?3, ?4, ?5, ?6)
            ON CONFLICT (source, viewer, channel) DO UPDATE
            SET body = iif(?4 = '', body, ?4), colour = iif(?5 = '', colour, ?5), seen = ?6
            WHERE seen <= ?6""",
            (*voter, self._channel, body, colour, utc),
        )

    def note(self, fought: Fought, utc: float) -> None:
        ours = self._channel, self._season
        for voter, column in ((fought.winner, "wins"), (fought.loser, "losses")):
            if voter:
                query = f"UPDATE viewers SET {column} = {column} + 1 WHERE {_VIEWER} AND season = ?"
                self._db.execute(query, (*voter, *ours))
                self.dress(voter, "", "", utc)
        reigning = "WHERE channel = ? AND season = ? AND NOT has_ended"
        if fought.news == "belt_defended":
            self._db.execute(f"UPDATE reigns SET defences = defences + 1 {reigning}", ours)
        elif fought.news in ("belt_taken", "belt_lost"):
            self._db.execute(f"UPDATE reigns SET has_ended = 1 {reigning}", ours)
        if fought.news == "belt_taken" and fought.winner:
            self._db.execute("INSERT INTO reigns VALUES (?, ?, ?, ?, ?, 0, 0)", (*fought.winner, *ours, utc))
