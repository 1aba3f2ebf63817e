"""The thread that works on the stored standings, so that a slow or full disk never holds the show up."""

import logging
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from bot.standings.store import Store
from common.errors import UserError
from common.leaderboard import Leaderboard
from common.model import Health
from common.stored_files import make_folder

_log = logging.getLogger(__name__)

_SHOWN = 5
_MOST_WAITING = 10_000  # changes
_LOOK_SECONDS = 0.25
_CLOSE_SECONDS = 1.5

Job = Callable[[Store], None]


class StoreThread:
    """Nothing here raises. While the disk fails, changes wait in order. `routine` runs between them."""

    def __init__(self, path: Path | None, channel: str, routine: Job) -> None:
        self.tables = Leaderboard()
        self.health = self._usual_health = Health("ok")
        self._path, self._channel, self._routine = path, channel, routine
        self._changes: deque[Job] = deque()
        self._wake, self._is_closing = threading.Event(), False
        self._thread = threading.Thread(target=self._run, name="standings", daemon=True)
        self._thread.start()

    def change(self, job: Job) -> None:
        if len(self._changes) < _MOST_WAITING:
            self._changes.append(job)
            self._wake.set()

    def close(self) -> None:
        """Waits for the disk."""
        self._is_closing = True
        self._wake.set()
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        while True:
            try:
                with closing(self._open()) as store:
                    return self._serve(store)
            except (OSError, sqlite3.OperationalError) as error:  # a full disk, or a file that is locked
                if self.health.state != "lost":
                    _log.warning(
                        "The standings cannot be saved (%s). The show goes on, and keeps trying.", error
                    )
                self.health = Health("lost", "The disk refuses them")
                self.tables = replace(self.tables, tonight=(), all_time=())  # a ban could not reach them
            except (UserError, sqlite3.Error) as error:
                cause = (
                    error if isinstance(error, UserError) else f"{self._path} is damaged. Move it elsewhere."
                )
                _log.warning("%s Until then the standings are not saved.", cause)
                self._path, self._usual_health = None, Health("degraded", "Not saved: see the terminal")
            except Exception:  # whatever it is, the other changes must go on
                _log.exception("A change to the standings was lost.")
                if self._changes:
                    self._changes.popleft()
            if self._is_closing:
                return None
            time.sleep(_LOOK_SECONDS)

    def _open(self) -> Store:
        if self._path:
            make_folder(self._path.parent)
        return Store(self._path, self._channel)

    def _serve(self, store: Store) -> None:
        is_stale = True
        while True:
            is_last_turn, waiting = self._is_closing, len(self._changes)
            for _ in range(waiting):
                self._changes[0](store)
                self._changes.popleft()  # only now, so that one that failed is tried again
            if waiting or is_stale:
                is_stale = False
                tonight = store.best_of_night(_SHOWN, now=time.time())
                self.tables = Leaderboard(
                    store.season(), tuple(tonight), tuple(store.best(_SHOWN)), store.hidden_names()
                )
            self.health = self._usual_health
            if is_last_turn:
                return
            self._routine(store)
            self._wake.wait(_LOOK_SECONDS)
            self._wake.clear()
