"""Keeps a show's journal. The disk is a thread's business, so a slow or full one never holds the show up."""

import logging
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, Self

from bot.crowd.events import Retraction, Vote
from bot.crowd.recent import RecentIds
from bot.journal import lines
from bot.journal.entries import Entry, RoundStart, Start
from bot.journal.folder import Claim, claim_journal
from common.saving import drop_cut_line
from overlays.snapshot import Score

_log = logging.getLogger(__name__)

_FLUSH_SECONDS = 0.5
_CLOSE_SECONDS = 1.5
_LONGEST_BACKLOG = 500_000  # entries: four minutes of 2,000 votes a second
_REMEMBERED_VOTES = 100_000


class Journal:
    """Opens with the show's `start`. Nothing here raises: on trouble the journal stops, and says so once."""

    def __init__(self, start: Start) -> None:
        self.path: Path | None = None  # None if there is nowhere to write
        self.score = Score()  # from before a restart
        self.stopped = False
        self._is_blank = True  # no round, in this run or an earlier one
        self._backlog: deque[Entry] = deque([start])
        self._voters = RecentIds(_REMEMBERED_VOTES)
        self._vote_messages = RecentIds(_REMEMBERED_VOTES)
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None
        try:
            claim = claim_journal(start)
        except OSError as error:
            self._stop(error.strerror)
            return
        self.path, self.score, self._is_blank = claim.path, claim.score, not claim.path.exists()
        self._thread = threading.Thread(target=self._keep, args=[claim], name="journal", daemon=True)
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self.close()
        if error and self._is_blank and self.path:  # or a mistyped start would pass for the latest show
            with suppress(OSError):
                self.path.unlink()

    def write(self, entry: Entry) -> None:
        """Entries are timed by this run's clock. After a restart they are moved on to the journal's."""
        if self.stopped or self._concerns_a_bystander(entry):
            return
        if isinstance(entry, Vote):
            self._voters.add(entry.viewer)
            self._vote_messages.add(entry.message_id)
        self._is_blank &= not isinstance(entry, RoundStart)
        self._backlog.append(entry)
        if len(self._backlog) > _LONGEST_BACKLOG:
            self._stop("the disk does not keep up")

    def close(self) -> None:
        self._closing.set()
        if self._thread:
            self._thread.join(_CLOSE_SECONDS)

    def _concerns_a_bystander(self, entry: Entry) -> bool:
        """Nothing is stored about those who never voted, not even their bans."""
        if not isinstance(entry, Retraction):
            return False
        if entry.message_id:
            return entry.message_id not in self._vote_messages
        return bool(entry.viewer) and entry.viewer not in self._voters

    def _keep(self, claim: Claim) -> None:
        try:
            with claim.path.open("a+b") as file:
                if drop_cut_line(file) == 0:
                    file.write(f"{lines.HEADER}\n".encode())
                while not self._closing.is_set() and not self.stopped:
                    self._flush(file, claim.time_shift)
                    self._closing.wait(_FLUSH_SECONDS)
                self._flush(file, claim.time_shift)
        except OSError as error:
            self._stop(error.strerror)
        finally:
            self._backlog.clear()
            claim.release()

    def _flush(self, file: BinaryIO, time_shift: float) -> None:
        for _ in range(len(self._backlog)):
            file.write(f"{lines.encode(self._backlog.popleft(), time_shift)}\n".encode())
        file.flush()

    def _stop(self, cause: str | None) -> None:
        if not self.stopped:
            self.stopped = True
            _log.warning(
                "The journal has stopped (%s), and the show goes on without it. For the next show, free some "
                "space or set CROWDFIGHT_HOME to another folder.",
                cause,
            )
