"""The standings' tables, and how a file of the first format is brought over to them."""

import json
import sqlite3
from contextlib import suppress
from functools import partial

from bot.crowd.events import Viewer
from bot.records.journal.files import all_journals
from bot.records.names.rules import NameRules, whoever_is_named
from bot.records.names.rules_file import change_rules
from common.errors import UserError
from common.platforms import TWITCH
from common.stored_files import is_format

FORMAT, _FIRST_FORMAT = "crowdfight-standings/2", "crowdfight-standings/1"

_TABLES = f"""
    CREATE TABLE about AS SELECT '{FORMAT}' AS format, hex(randomblob(8)) AS id;
    CREATE TABLE channels (
        channel TEXT PRIMARY KEY, season INT DEFAULT 1, night INT DEFAULT 0, last_round REAL DEFAULT 0,
        season_began REAL DEFAULT 0, paid_before REAL DEFAULT 0,
        best_floor INT DEFAULT 1, best_reached REAL DEFAULT 0
    );
    CREATE TABLE logins (login TEXT PRIMARY KEY, id TEXT, channel TEXT);
    CREATE TABLE viewers (
        channel TEXT, source TEXT, viewer TEXT, season INT, name TEXT, name_key TEXT, login TEXT,
        points INT, rounds INT, seen REAL, record INT DEFAULT 0, wins INT DEFAULT 0, losses INT DEFAULT 0,
        PRIMARY KEY (source, viewer, channel, season)
    ) WITHOUT ROWID;
    CREATE INDEX ranking ON viewers (channel, season, points);
    CREATE TABLE nights (
        channel TEXT, source TEXT, viewer TEXT, season INT, night INT, points INT, rounds INT,
        PRIMARY KEY (source, viewer, channel, season, night),
        FOREIGN KEY (source, viewer, channel, season) REFERENCES viewers ON DELETE CASCADE
    ) WITHOUT ROWID;
    CREATE INDEX by_date ON nights (channel, season, night);
    CREATE TABLE looks (
        source TEXT, viewer TEXT, channel TEXT, body TEXT, colour TEXT, seen REAL,
        PRIMARY KEY (source, viewer, channel)
    ) WITHOUT ROWID;
    CREATE TABLE reigns (
        source TEXT, viewer TEXT, channel TEXT, season INT, began REAL, defences INT, has_ended INT,
        FOREIGN KEY (source, viewer, channel, season) REFERENCES viewers ON DELETE CASCADE
    );
    CREATE INDEX by_holder ON reigns (source, viewer, channel, season);
    CREATE TABLE shows (
        show TEXT PRIMARY KEY, paid_until REAL, channel TEXT, season INT, first_night INT, last_night INT
    );
    CREATE TABLE journals (file TEXT, job TEXT, size INT, PRIMARY KEY (job, file))
"""
# The first format did not note which rounds it had paid. It is all of those up to its last.
_FROM_THE_FIRST = f"""
    DROP TABLE about;
    ALTER TABLE channels RENAME TO old_channels;
    ALTER TABLE viewers RENAME TO old_viewers;
    {_TABLES};
    INSERT INTO channels SELECT *, 0, last_round + 1, 1, 0 FROM old_channels;
    INSERT INTO viewers
        SELECT channel, source, viewer, season, name, name_key, '', points, rounds, ifnull(seen, 0), 0, 0, 0
        FROM old_viewers;
    INSERT INTO nights
        SELECT channel, source, viewer, season, night, night_points, night_rounds FROM old_viewers;
    DROP TABLE old_channels;
    DROP TABLE old_viewers;
    DROP TABLE hidden_names
"""


def prepare(db: sqlite3.Connection, file: object) -> None:
    """Makes or upgrades the tables, all or nothing. A foreign or a newer file is refused."""
    if _format_of(db, file) == FORMAT:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        found = _format_of(db, file)  # another copy may have come first
        if found == _FIRST_FORMAT:
            if not db.execute("SELECT 1 FROM pragma_table_info('viewers') WHERE name = 'seen'").fetchone():
                db.execute("ALTER TABLE viewers ADD COLUMN seen REAL")
            _move_marks(db)
        for statement in {None: _TABLES, _FIRST_FORMAT: _FROM_THE_FIRST}.get(found, "").split(";"):
            db.execute(statement)


def _format_of(db: sqlite3.Connection, file: object) -> str | None:
    if not (tables := {name for (name,) in db.execute("SELECT name FROM sqlite_master")}):
        return None
    (found,) = ("about" in tables and db.execute("SELECT format FROM about").fetchone()) or [""]
    if found != _FIRST_FORMAT and not is_format(found, FORMAT, file):
        raise UserError(f"{file} does not hold crowdfight's standings. Move it elsewhere.")
    return str(found)


def _move_marks(db: sqlite3.Connection) -> None:
    """The first format held who is hidden or banned. Who was forgotten has a ban in a journal, and no row."""
    rows = db.execute("SELECT source, viewer, name, max(banned) FROM viewers GROUP BY 1, 2").fetchall()
    banned = {Viewer(*who) for *who, is_banned in rows if is_banned}
    banned |= _banned_in_journals() - {Viewer(source, viewer) for source, viewer, *_ in rows}
    hidden = {whoever_is_named(name) for (name,) in db.execute("SELECT name_key FROM hidden_names")}
    change_rules(
        partial(NameRules.marking, viewers=banned, mark="banned"),
        partial(NameRules.marking, viewers=hidden, mark="hidden"),
    )


def _banned_in_journals() -> set[Viewer]:
    banned = set()
    for path in all_journals("live"):
        with suppress(OSError), path.open("rb") as lines:
            for line in (each for each in lines if b'"retraction"' in each):
                with suppress(ValueError, LookupError, TypeError):
                    if (record := json.loads(line))["viewer"] and not record["message_id"]:
                        banned.add(Viewer(record.get("source", TWITCH), record["viewer"]))
    return banned
