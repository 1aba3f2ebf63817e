"""The standings as a running show's pages see them, and which viewer the overlay speaks to."""

import time
from collections import deque
from itertools import islice
from typing import NamedTuple

from bot.crowd.events import Call, NewCount, Retraction, Viewer, Vote, Voter
from bot.crowd.requests import RankRequest, Refusal
from bot.records.journal.writer import Journal
from bot.records.names.desk import Desk
from bot.records.names.gate import Points
from bot.records.standings.lasting import Lasting, with_fighter
from bot.records.standings.store import NIGHT_GAP, Nights, Store
from bot.records.upkeep import Upkeep
from bot.show.events import ShowEvent
from bot.show.show import Show
from common.leaderboard import Callout, Leaderboard

_SHOWN = 5
_FETCHED = 100  # rows, since some may not be named
_CALLOUT_SECONDS = 3
_MOST_ASKING = 10  # half a minute of answers; a big room's other requests are let go

_Addressed = tuple[Viewer | None, Callout]  # the name is filled in as it is shown


class _Tables(NamedTuple):
    season: int = 1
    tonight: tuple[Points, ...] = ()
    all_time: tuple[Points, ...] = ()


class StandingsKeeper:
    """Its `listen` is a listener. Its `work` waits for the disk, and so belongs to a thread."""

    def __init__(self, show: Show, journal: Journal, desk: Desk) -> None:
        self.upkeep = Upkeep(journal, is_live=show.config.kind == "live")
        self._show, self._desk = show, desk
        self._tables = _Tables()
        self._lasting = Lasting(show)
        show.ringside.name_of = lambda viewer: desk.gate.name_of(viewer)
        self._voters: set[Voter] = set()  # of this round
        self._retractions: deque[Retraction] = deque(maxlen=_FETCHED)  # since the last round
        self._callout: _Addressed | None = None
        self._callout_ends = 0.0
        # The thread takes from the first two, and adds to the others.
        self._joined: deque[Viewer] = deque(maxlen=50)
        self._asking: deque[Viewer] = deque()
        self._welcomes: deque[_Addressed] = deque(maxlen=3)
        self._answers: deque[_Addressed] = deque(maxlen=_MOST_ASKING)

    def listen(self, event: ShowEvent) -> None:
        self._lasting.listen(event)
        match event:
            case Vote() | Call() if event.voter not in self._voters:
                self._voters.add(event.voter)
                self._joined.append(event.who)
            case NewCount():
                self._voters.clear()
                self._retractions.clear()
            case Retraction():
                self._retractions.append(event)
            case RankRequest():
                self._note_request(event.viewer)
            case Refusal():
                self._desk.answers.append(Callout(event.reason))

    def work(self) -> None:
        self.upkeep.run(self._look_up)

    def leaderboard(self) -> Leaderboard:
        """As it should be shown now."""
        while self._desk.refusals:
            self._show.apply(Refusal(self._show.time, self._desk.refusals.popleft()))
        self._lasting.hand_over(self._desk.gate)
        gate, (season, tonight, all_time) = self._desk.gate, self._tables
        return Leaderboard(
            season,
            tuple(gate.listed(tonight, _SHOWN)),
            tuple(gate.listed(all_time, _SHOWN)),
            hidden=len(gate.rules.marks.get("hidden", ())) if gate.rules else 0,
            best_backer=gate.shown(self._best_backer()),
            callout=self._present_callout(),
            holders=self._lasting.holders(gate),
            best_floor=self._lasting.best_floor(gate),
        )

    def _best_backer(self) -> Viewer | None:
        played, (number, vote) = self._show.board.last_round, self.upkeep.ledger.best_backer or (None, None)
        if not (played and vote) or played.number != number:
            return None
        return None if any(each.takes_back(vote) for each in self._retractions) else vote.who

    def _note_request(self, viewer: Viewer) -> None:
        waiting = [*self._asking.copy(), *(each for each, _ in self._answers.copy())]
        is_on_screen = self._callout and self._callout[0] == viewer and self._callout[1].kind != "welcome"
        if len(waiting) < _MOST_ASKING and viewer not in waiting and not is_on_screen:
            self._asking.append(viewer)

    def _look_up(self, store: Store, has_changed: bool) -> None:
        now = store.calendar(self._show.config.channel)
        if has_changed:
            night = now.night + (time.time() - now.last_round > NIGHT_GAP)
            tables = store.best_of(Nights(now.channel, now.season, night, night)), store.best(*now[:2])
            self._tables = _Tables(now.season, *(tuple(islice(rows, _FETCHED)) for rows in tables))
        self._lasting.look_up(store, now, has_changed=has_changed)
        for _ in range(len(self._joined)):
            if not store.knows((viewer := self._joined.popleft()).voter, now.channel):
                self._welcomes.append((viewer, Callout("welcome")))
        while self._asking:
            found = store.rank_of((viewer := self._asking[0]).voter, now.channel, now.season)
            answer = self._rank(*found) if found else Callout("unranked")
            self._answers.append((viewer, with_fighter(answer, viewer, store.fighters(now).of(viewer.voter))))
            self._asking.popleft()

    def _rank(self, rank: int, points: int) -> Callout:
        """As in the table, which leaves out those who may not be named."""
        above = (viewer for viewer, theirs, _ in self._tables.all_time if theirs > points)
        return Callout("rank", "", rank - sum(not self._desk.gate.name_of(each) for each in above), points)

    def _present_callout(self) -> Callout | None:
        if self._show.time < self._callout_ends and (callout := self._named(self._callout)):
            return callout
        self._callout, self._callout_ends = None, self._show.time + _CALLOUT_SECONDS
        if self._desk.answers:
            self._callout = None, self._desk.answers.popleft()
        for waiting in (self._answers, self._welcomes):
            while waiting and not self._named(self._callout):
                self._callout = waiting.popleft()
        return self._named(self._callout)

    def _named(self, addressed: _Addressed | None) -> Callout | None:
        viewer, callout = addressed or (None, None)
        if not (viewer and callout):
            return callout
        return callout._replace(name=name) if (name := self._desk.gate.shown(viewer)) else None
