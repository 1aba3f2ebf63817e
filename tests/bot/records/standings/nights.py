"""A show that is driven by hand, with a real journal, names and standings."""

import json
import os
import sqlite3
import time
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

from bot.app.opening import open_show, start_journal
from bot.app.snapshots import snapshot_of
from bot.records.journal.files import all_journals
from bot.records.names.desk import Desk
from bot.records.standings.keeper import StandingsKeeper
from bot.records.standings.reading import read_standings
from bot.records.standings.store_file import standings_file
from overlays.snapshot import as_state
from tests.bot.show.shows import config_of
from tests.standins.obs import wait_for


class Night:
    def __init__(self, kind, channel, settings):
        config = replace(config_of(kind, **settings), channel=channel)
        self.journal, self.desk = start_journal(config), Desk()
        self.show = open_show(config, self.journal)
        self.keeper = StandingsKeeper(self.show, self.journal, self.desk)
        self.show.listeners += [partial(self.desk.listen, is_live=kind == "live"), self.keeper.listen]
        self.work()

    def work(self):
        """What the app's threads do, once the journal has all that has happened."""
        time.sleep(0.002)  # the journal dates its lines to the millisecond
        self.show.advance(self.show.time + 1)
        self.show.note_health(mark := f"mark {time.time_ns()}", self.desk.health)
        del self.show.health[mark]
        wait_for(lambda: self.journal.path.exists() and mark.encode() in self.journal.path.read_bytes())
        self.desk.work()
        self.keeper.work()

    def state(self):
        self.work()
        return as_state(snapshot_of(self.show, self.desk.gate, self.keeper.leaderboard()))

    def on_air(self):
        return json.dumps(self.state(), ensure_ascii=False)

    def next_callout(self):
        self.show.advance(self.show.time + 3)
        self.work()
        return self.keeper.leaderboard().callout


@contextmanager
def night(kind="live", channel="streamer", *, is_killed=False, **settings):
    tonight = Night(kind, channel, settings)
    with closing(tonight.journal):
        yield tonight
    if not is_killed:
        tonight.desk.work()
        tonight.keeper.work()


def let_a_day_pass():
    for path in all_journals():
        os.utime(path, (path.stat().st_mtime - 86_400,) * 2)
    with closing(sqlite3.connect(standings_file())) as db, db:
        db.execute("UPDATE channels SET last_round = last_round - 86400")
        for table in ("viewers", "looks"):
            db.execute(f"UPDATE {table} SET seen = seen - 86400")


def points(channel=None, **which):
    return {row.name: row.points for row in read_standings(channel, None, **which)}


def files_with(home, *texts):
    files = (path for path in home.rglob("*") if path.is_file())
    return [
        path.name for path in files if any(t.lower().encode() in path.read_bytes().lower() for t in texts)
    ]


@contextmanager
def locked_store():
    with closing(sqlite3.connect(standings_file())) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield
