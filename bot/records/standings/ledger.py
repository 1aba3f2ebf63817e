"""From the journals to the store. Points come no other way, so each round is paid once, whatever fails."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from bot.crowd.events import ByViewer, Call, Retraction, Vote
from bot.records.journal.entries import DatedSecond, Entry, Start
from bot.records.journal.erasing import is_erased
from bot.records.journal.files import all_journals
from bot.records.journal.lines import Tail
from bot.records.standings.fighters import Fought
from bot.records.standings.points import Award, Tally
from bot.records.standings.store import Payday, Store
from bot.show.commands import NewSeason
from bot.show.events import ChannelFound, Joined, Left
from common.errors import UserError
from common.model import PlayedRound

_log = logging.getLogger(__name__)

_PAYING = "paying"
_SLACK = 2  # seconds by which the dates of two entries may be out of their order


class Ledger:
    """One journal's. `entries` gives those that it has not given before."""

    def __init__(self, entries: Callable[[], Iterable[Entry]]) -> None:
        self._start: Start | None = None
        self.dated: Start | DatedSecond | None = None  # the last entry that has the time of day
        self.best_backer: tuple[int, ByViewer] | None = None  # of the round with this number
        self._entries, self._tally = entries, Tally()
        self._owners: dict[str, Joined] = {}  # by ticket
        self._owed: deque[Callable[[Store], None]] = deque()

    def read(self) -> None:
        """What it finds waits for the next `pay`."""
        self._owed.extend(self._debts())

    def pay(self, store: Store) -> bool:
        """Whether anything was owed. What fails is still owed."""
        was_owed = self._settle(store)
        for debt in self._debts():
            self._owed.append(debt)
            was_owed = self._settle(store)
        return was_owed

    def _settle(self, store: Store) -> bool:
        was_owed = bool(self._owed)
        while self._owed:
            self._owed[0](store)
            self._owed.popleft()
        return was_owed

    def _debts(self) -> Iterator[Callable[[Store], None]]:
        for entry in self._entries():
            self._tally.note(entry)
            if isinstance(entry, Start | DatedSecond):
                self.dated = entry
                if isinstance(entry, Start):
                    self._start = self._start or entry
            elif self._start and self.dated and not isinstance(entry, Vote | Call):
                utc = self.dated.utc.timestamp() + entry.time - self.dated.time
                if debt := self._debt_of(entry, self._start, utc):
                    yield debt

    def _debt_of(self, entry: Entry, start: Start, utc: float) -> Callable[[Store], None] | None:
        match entry:
            case PlayedRound():
                awards = [each for each in self._tally.awards(entry) if not is_erased(each.vote.who)]
                best = max((each for each in awards if each.won), key=_merit, default=None)
                self.best_backer = best and (entry.number, best.vote)
                return partial(Store.pay, login=start.channel, payday=self._payday(entry, start, utc, awards))
            case Retraction(forgets=True):
                return partial(Store.forget, voter=(entry.source, entry.viewer), asked=utc + _SLACK)
            case Joined() if not is_erased(entry.who):
                self._owners[entry.ticket] = entry
                if entry.body or entry.colour:
                    return partial(Store.dress, login=start.channel, joined=entry, utc=utc)
            case Left(for_good=True):
                self._owners.pop(entry.ticket, None)
            case NewSeason():
                return partial(Store.start_season, login=start.channel, utc=utc)
            case ChannelFound():
                return partial(Store.note_channel, login=start.channel, channel_id=entry.id)
        return None

    def _payday(self, played: PlayedRound, start: Start, utc: float, awards: list[Award]) -> Payday:
        corners = sorted(played.corners, key=lambda each: each is not played.winner)
        winner, loser = (self._owners.get(each.fighter.owner) if played.news else None for each in corners)
        paid = {each.vote.voter for each in awards}  # the others need a row for their win or loss
        awards = [
            *awards,
            *(Award(each, 0, won=False) for each in (winner, loser) if each and each.voter not in paid),
        ]
        fought = Fought(winner.voter if winner else None, loser.voter if loser else None, played.news)
        floor = played.floor + 1 if played.news in ("floor_won", "lap_won") else 0
        return Payday(show_of(start), played.time, utc, awards, floor, fought)


def show_of(start: Start) -> str:
    """From a journal's first start."""
    return f"{start.utc.isoformat()} {start.source} {start.channel}"


def start_of(path: Path) -> Start | None:
    """None if the file is no journal of this release or an earlier one."""
    try:
        return next((entry for entry in Tail(path).entries() if isinstance(entry, Start)), None)
    except UserError:
        return None


def catch_up(store: Store, *, but: Path | None = None) -> None:
    """Pays what any live show still owes, the oldest first. A journal that has not changed is not opened."""
    done, read = store.sizes_when_done(_PAYING), []
    for path in sorted(all_journals("live")):
        try:
            status = path.stat()
            if path == but or done.get(path.name) == status.st_size or not (start := start_of(path)):
                continue
            if start.source == "live" and status.st_mtime > store.calendar(start.channel).paid_before - 60:
                Ledger(Tail(path).entries).pay(store)
            read.append((path.name, status.st_size))
        except OSError as error:
            _log.warning("%s cannot be read (%s), so its points have to wait.", path, error.strerror)
    store.note_done(_PAYING, read)


def note_paid(store: Store, path: Path, size: int) -> None:
    store.note_done(_PAYING, [(path.name, size)])


def _merit(award: Award) -> tuple[int, float]:
    return award.points, -award.since
