"""Keeps the user's folder up to date: points are paid, and the forgotten erased. It waits for the disk."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

from bot.records import forgetting
from bot.records.journal.entries import Entry
from bot.records.journal.files import JournalFile, all_journals
from bot.records.journal.lines import Tail
from bot.records.journal.writer import Journal
from bot.records.names.rules import Erasure
from bot.records.names.rules_file import load_rules
from bot.records.standings.ledger import Ledger, catch_up, note_paid
from bot.records.standings.store import Store
from bot.records.standings.store_file import FAILURES, standings_file, store_in_memory, with_store
from common.errors import UserError
from common.model import Health

_log = logging.getLogger(__name__)

_LONGEST_WAIT = 30  # seconds
_SWEEP_SECONDS = 3600  # between looks at the other journals

Reader = Callable[[Store, bool], None]  # it is given a show's standings, and whether they have changed


class Upkeep:
    """With a show's `journal`, it follows that too. Only a live show's points are stored."""

    def __init__(self, journal: Journal | None = None, *, is_live: bool = False) -> None:
        self.health = Health("ok")
        self._journal, self._is_live = journal, is_live
        self._memory = store_in_memory() if journal and not is_live else None
        self._store_id, self._next_sweep = "", -math.inf
        self._tried: tuple[tuple[Erasure, ...], float, float] = (), 0, 0  # what, since when, and when next
        self._tail: Tail | None = None
        self.ledger = Ledger(self._new_entries)

    def run(self, reader: Reader = lambda *_: None) -> None:
        """What fails is tried again in the next run."""
        erasures = self._erase_from_journals()
        if self._memory:
            reader(self._memory, self.ledger.pay(self._memory))
        is_due = time.monotonic() >= self._next_sweep and (standings_file().exists() or all_journals())
        if not (self._is_live or erasures or is_due):
            return
        try:
            with_store(lambda store: self._update(store, erasures, reader))
        except FAILURES as error:
            if self._is_live and self.health.state == "ok":
                _log.warning("The standings cannot be saved for now, and will catch up. %s", error)
                self.health = Health("lost", "Points will be paid later")
        else:
            self.health = Health("ok")
            with suppress(OSError, UserError):
                forgetting.finish(erasures)

    def _erase_from_journals(self) -> tuple[Erasure, ...]:
        """Returns the erasures as they stand afterwards."""
        try:
            if not (erasures := load_rules().erasures) or self._must_wait(erasures):
                return ()
            forgetting.erase_from_journals(erasures, self._own_file_if_past(erasures))
            return load_rules().erasures
        except (OSError, UserError):
            return ()

    def _must_wait(self, erasures: tuple[Erasure, ...]) -> bool:
        """While a file stands in their way, the same erasures are tried less and less often."""
        now, (tried, since, until) = time.monotonic(), self._tried
        if erasures == tried and now < until:
            return True
        since = since if erasures == tried else now
        self._tried = erasures, since, now + min((now - since) / 2, _LONGEST_WAIT)
        return False

    def _own_file_if_past(self, erasures: tuple[Erasure, ...]) -> JournalFile | None:
        """The journal must hold each request, and the ledger must have read it while it names the viewer."""
        self.ledger.read()
        dated, file = self.ledger.dated, self._journal and self._journal.file
        is_past = dated and dated.utc.timestamp() > max(each.asked for each in erasures)
        return (
            file if is_past and self._is_live and file and file.is_locked else None
        )  # a replay may name them again

    def _update(self, store: Store, erasures: tuple[Erasure, ...], reader: Reader) -> None:
        forgetting.erase_from_store(erasures, store)
        is_new = store.id != self._store_id
        if is_new and self._store_id and self._is_live:  # the file was replaced, so the night is owed again
            self._tail, self.ledger = None, Ledger(self._new_entries)
        if is_new or time.monotonic() >= self._next_sweep:
            catch_up(store, but=self._journal.path if self._journal else None)
            forgetting.expire_youtube_names(store)
            self._store_id, self._next_sweep = store.id, time.monotonic() + _SWEEP_SECONDS
        was_owed = self._is_live and self._pay_own(store)
        forgetting.erase_from_store(erasures, store)  # a journal that is locked may have paid them again
        if self._is_live:
            reader(store, is_new or was_owed or bool(erasures))

    def _pay_own(self, store: Store) -> bool:
        is_final = self._journal and self._journal.has_closed
        was_owed = self.ledger.pay(store)
        if is_final:
            self._is_live, self._tried = False, ((), 0, 0)
            if self._journal and (path := self._journal.path) and path.exists():
                note_paid(store, path, self._tail.offset if self._tail else 0)
        return was_owed

    def _new_entries(self) -> Iterator[Entry]:
        if self._journal and (path := self._journal.path):
            self._tail = self._tail or Tail(path)
            with suppress(OSError):  # the journal's own health tells of it
                yield from self._tail.entries()
