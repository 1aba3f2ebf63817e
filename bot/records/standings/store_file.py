"""Opening the standings' file, which may be locked, read-only or damaged."""

import logging
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from bot.records.names.rules_file import change_rules, rules_file
from bot.records.standings.store import Store
from common.errors import UserError
from common.stored_files import make_folder, set_aside, user_folder

_log = logging.getLogger(__name__)

_Answer = TypeVar("_Answer")

FAILURES = (OSError, sqlite3.Error, UserError)  # of a job on the user's files, which may work the next time

_LOCK_SECONDS = 2
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def standings_file() -> Path:
    return user_folder() / "standings.sqlite3"


def store_in_memory() -> Store:
    return Store(sqlite3.connect(":memory:", check_same_thread=False))


def with_store(job: Callable[[Store], _Answer], *, may_copy: bool = False) -> _Answer:
    """A damaged file is set aside, and the job gets a new one. `may_copy` lends it a read-only file's copy.

    The file is open only meanwhile, so it can be moved or replaced while a show runs.
    """
    path = standings_file()
    make_folder(path.parent)
    before = path.stat() if path.exists() else None
    try:
        return _run(job, path, may_copy)
    except sqlite3.DatabaseError as error:
        if not getattr(error, "sqlite_errorname", "").startswith(_DAMAGE):
            raise
    if (
        before and path.exists() and os.path.samestat(path.stat(), before)
    ):  # unless another thread has seen to it
        _set_aside(path)
    return _run(job, path, may_copy)


def _run(job: Callable[[Store], _Answer], path: Path, may_copy: bool) -> _Answer:
    with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as db:
        if not may_copy or os.access(path, os.W_OK):
            return job(Store(db, path))
        with closing(sqlite3.connect(":memory:")) as copy:
            copy.deserialize(db.serialize())
            return job(Store(copy, path))


def _set_aside(path: Path) -> None:
    if not rules_file().exists() and b"hidden_names" in path.read_bytes():  # the first format held those too
        change_rules(lambda rules: replace(rules, are_off=True))
        _log.warning("Who was hidden is lost, so names are off. Switch them on again on the control page.")
    _log.warning("The standings were damaged, and are now %s. The journals rebuild them.", set_aside(path))
