"""Keeps a show's journal. The disk is a thread's business, so a slow or full one never holds the show up."""

import logging
import math
import threading
import time
from collections import defaultdict, deque
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.crowd.events import ByViewer, Call, Retraction, Vote
from bot.crowd.recent_ids import RecentIds
from bot.records.journal import lines
from bot.records.journal.entries import Chosen, DatedSecond, Entry, Start
from bot.records.journal.files import JournalFile, claim_journal
from bot.records.journal.resuming import Earlier
from bot.show.commands import ChangeOptions
from bot.show.events import RoundStarted, ShowEvent
from common.model import P1, Health, PlayedRound, Second, side_of

_log = logging.getLogger(__name__)

_FLUSH_SECONDS = 0.5
_CLOSE_SECONDS = 1.5
_SLOWEST_WRITE = 5  # seconds
_LONGEST_BACKLOG = 500_000  # entries: four minutes of 2,000 votes a second
_REMEMBERED_VOTES = 100_000


class Journal:
    """Nothing here raises. While the disk fails, entries wait, and `health` gives the cause."""

    def __init__(self, start: Start) -> None:
        self._start, self._agent_side = start, P1
        self._backlog: deque[Entry | RoundStarted] = deque([start])
        self._wake, self._is_open = threading.Event(), threading.Event()
        self._is_closing = self._has_failed = False
        self._is_blank = True  # no round has started, in this run or an earlier one
        # The thread alone changes these.
        self.file: JournalFile | None = None
        self._earlier = Earlier()
        self._voters: dict[str, set[str]] = defaultdict(set)  # by source
        self._vote_messages = RecentIds(_REMEMBERED_VOTES)
        self._failure = ""
        self._writing_since = math.inf
        self._thread = threading.Thread(target=self._run, name="journal", daemon=True)
        self._thread.start()

    @property
    def path(self) -> Path | None:
        """None while there is nowhere to write."""
        return self.file.path if self.file else None

    @property
    def has_closed(self) -> bool:
        return not self._thread.is_alive()

    @property
    def health(self) -> Health:
        if time.monotonic() - self._writing_since > _SLOWEST_WRITE:
            return Health("lost", "The disk does not answer")
        return Health("lost", self._failure) if self._failure else Health("ok")

    def earlier(self) -> Earlier:
        """What this show left before a restart. Waits for the disk."""
        self._is_open.wait()
        return self._earlier

    def write(self, event: ShowEvent | Entry) -> None:
        """A listener. Entries are timed by this run's clock, and moved on to the journal's when written."""
        if isinstance(event, Second):
            hp = event.hp[self._agent_side], event.hp[1 - self._agent_side]
            event = DatedSecond(
                event.time, datetime.now(UTC), event.f, *hp, event.target_lead, event.fighting
            )
        elif isinstance(event, ChangeOptions):
            event = Chosen(event.time, dict(event.options.choices.tonight))
        if isinstance(event, (Vote, Call, DatedSecond)):
            if len(self._backlog) < _LONGEST_BACKLOG:  # beyond it, only what a restart or a ban needs is kept
                self._backlog.append(event)
        elif isinstance(event, Entry | RoundStarted):
            if isinstance(event, RoundStarted):
                self._is_blank, self._agent_side = False, side_of(event.corners, "agent")
            self._backlog.append(event)
            self._wake.set()  # so that a kill just after an order or a result does not undo it

    def close(self, *, failed: bool = False) -> None:
        """Waits for the disk. A show that `failed` before any round leaves no file to pass for the latest."""
        self._has_failed, self._is_closing = failed, True
        self._wake.set()
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        while not self._is_closing:
            self._try_flush()
            self._wake.wait(_FLUSH_SECONDS)
            self._wake.clear()
        self._try_flush()
        if self.file:
            self.file.close()
            if self._has_failed and self._is_blank:
                with suppress(OSError):
                    self.file.path.unlink()

    def _try_flush(self) -> None:
        try:
            file = self.file or self._claim()
            self._flush(file)
        except Exception as error:  # whatever it is, the thread must live to try again
            cause = getattr(error, "strerror", None) or type(error).__name__
            if not self._failure:
                _log.warning(
                    "The journal cannot be written (%s). The show goes on, and keeps trying. "
                    "Free some space, or for the next show set CROWDFIGHT_HOME to another folder.",
                    cause,
                )
            self._failure = cause
        else:
            if self._failure:
                _log.info("The journal is being written again.")
            self._failure = ""
        finally:
            self._writing_since = math.inf
            self._is_open.set()

    def _claim(self) -> JournalFile:
        # A show that is under way has its own score, which would not fit into an earlier journal.
        self.file, earlier = claim_journal(self._start, may_resume=not self._is_open.is_set())
        if earlier:
            self._earlier, self._is_blank = earlier, False
        self._is_open.set()
        return self.file

    def _flush(self, file: JournalFile) -> None:
        if file.unwritten:  # first, so that only the backlog grows while the disk fails
            self._write_out(file)
        has_result = False
        for _ in range(len(self._backlog)):
            if self._is_kept(entry := self._backlog.popleft()):
                file.unwritten += f"{lines.encode(entry, self._earlier.time_shift)}\n".encode()
                has_result |= isinstance(entry, PlayedRound)
        self._write_out(file, syncs=has_result)  # its points must outlast a power cut

    def _write_out(self, file: JournalFile, *, syncs: bool = False) -> None:
        self._writing_since = time.monotonic()
        file.flush(syncs=syncs)
        self._writing_since = math.inf

    def _is_kept(self, entry: Entry | RoundStarted) -> bool:
        """A removal is kept only if it concerns a vote of this run, so no bystander's id is stored."""
        if isinstance(entry, ByViewer):
            self._voters[entry.source].add(entry.viewer)
            self._vote_messages.add(entry.message_id)
        elif isinstance(entry, Retraction) and entry.message_id:
            return entry.message_id in self._vote_messages
        elif isinstance(entry, Retraction) and entry.viewer:
            has_voted = entry.viewer in self._voters[entry.source]
            if entry.forgets:
                self._voters[entry.source].discard(entry.viewer)
            return has_voted
        return True
