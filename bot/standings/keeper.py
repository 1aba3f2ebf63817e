"""Follows a show, turns its rounds into points, and decides which viewer the overlay speaks to."""

import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from bot.crowd.events import NewCount, Reset, Retraction, Vote, Voter
from bot.crowd.requests import ForgetRequest, HideName, RankRequest
from bot.crowd.words import name_key
from bot.show.commands import NewSeason
from bot.show.events import ShowEvent
from bot.show.show import Show
from bot.standings.points import Award, Stance, award, note_stance
from bot.standings.store import Store, standings_file
from bot.standings.store_thread import StoreThread
from common.leaderboard import Callout, Leaderboard
from common.model import Health, PlayedRound
from common.platforms import shown_name

_CALLOUT_SECONDS = 3
_MOST_ASKING = 10  # half a minute of answers; a big room's other requests are let go
_NOBODY: Voter = ("", "")

_Addressed = tuple[Voter, Callout]


class StandingsKeeper:
    """Its `listen` is a listener. Only a live show's standings are stored."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._stances: dict[Voter, Stance] = {}  # of this round
        self._removed: set[Voter] = set()  # lately, and so not to be named
        self._hidden: set[str] = set()  # in this show, so that it holds while the disk fails
        self._callout: _Addressed | None = None
        self._callout_ends = 0.0
        # The thread takes from the first two, and adds to the others.
        self._joined: deque[Vote] = deque(maxlen=50)
        self._asking: deque[RankRequest] = deque()
        self._welcomes: deque[_Addressed] = deque(maxlen=3)
        self._answers: deque[_Addressed] = deque(maxlen=_MOST_ASKING)
        self._best_backer = _NOBODY, ""
        path = standings_file() if show.config.kind == "live" else None
        self._thread = StoreThread(path, show.config.channel, self._look_up)

    @property
    def health(self) -> Health:
        return self._thread.health

    def close(self) -> None:
        """Waits for the disk."""
        self._thread.close()

    def leaderboard(self) -> Leaderboard:
        """As it should be shown now."""
        now = self._show.time
        if now >= self._callout_ends or not (
            self._callout and self._may_name(self._callout[0], self._callout[1].name)
        ):
            self._callout = self._next_callout()
            self._callout_ends = now + _CALLOUT_SECONDS
        voter, name = self._best_backer
        return replace(
            self._thread.tables,
            hidden=self._hidden_names(),
            best_backer=name if self._may_name(voter, name) else "",
            callout=self._callout[1] if self._callout else None,
        )

    def listen(self, event: ShowEvent) -> None:
        match event:
            case Vote():
                self._note_stance(event)
            case Reset() | NewCount():
                self._stances = {}
            case PlayedRound():
                self._award(event)
            case Retraction(viewer=viewer, message_id="", source=source) if viewer:
                self._removed.add((source, viewer))
                self._thread.change(lambda store: store.ban((source, viewer)))
            case ForgetRequest(voter=voter):
                self._thread.change(partial(self._forget, voter))
            case RankRequest():
                self._note_request(event)
            case HideName(name=name, hidden=hidden):
                (self._hidden.add if hidden else self._hidden.discard)(name_key(name))
                self._thread.change(lambda store: store.hide(name, hidden))
            case NewSeason():
                self._thread.change(Store.start_season)

    def _note_stance(self, vote: Vote) -> None:
        self._removed.discard(vote.voter)
        if vote.voter not in self._stances:
            self._joined.append(vote)
        note_stance(self._stances, vote, self._show.crowd.round_votes)

    def _note_request(self, request: RankRequest) -> None:
        waiting = [each.voter for each in self._asking.copy()] + [voter for voter, _ in self._answers.copy()]
        is_on_screen = (
            self._callout and self._callout[0] == request.voter and self._callout[1].kind != "welcome"
        )
        if len(waiting) < _MOST_ASKING and request.voter not in waiting and not is_on_screen:
            self._removed.discard(request.voter)
            self._asking.append(request)

    def _award(self, played: PlayedRound) -> None:
        """The sums are left to the thread, since a raid's would hold up the pages."""
        votes: Iterable[Vote] = self._show.crowd.round_votes
        stances = self._stances
        if self._show.config.replay:  # its count may go on, while any other is closed right after this
            votes, stances = list(votes), stances.copy()
        ultimates = Counter(each.vote.voter for each in self._show.board.ultimates if each.outcome)
        now, self._best_backer = time.time(), (_NOBODY, "")
        self._removed &= {each.voter for each in self._joined.copy()} | {
            voter for voter, _ in (*self._answers.copy(), *self._welcomes.copy())
        }

        def awards() -> Iterator[Award]:
            """One at a time, because SQLite lets the show's own thread run after each."""
            best = 0, 0.0
            for vote in votes:
                stance = stances[voter := vote.voter]
                earned = award(played, vote, stance, ultimates[voter])
                if earned.won and (merit := (earned.points, -stance.since)) > best:
                    best, backer = merit, (voter, shown_name(vote.name, vote.source))
                yield earned
            if best[0]:
                self._best_backer = backer

        self._thread.change(lambda store: store.add_round(awards(), now))

    def _forget(self, voter: Voter, store: Store) -> None:
        if store.forget(voter):
            self._answers.append((_NOBODY, Callout("forgotten")))

    def _look_up(self, store: Store) -> None:
        for _ in range(len(self._joined)):
            if not store.knows((vote := self._joined.popleft()).voter):
                self._welcomes.append((vote.voter, Callout("welcome", shown_name(vote.name, vote.source))))
        while self._asking:
            request = self._asking[0]
            found = store.rank_of(request.voter)
            name = shown_name(request.name, request.voter[0])
            callout = Callout("rank", name, *found) if found else Callout("unranked", name)
            self._answers.append((request.voter, callout))
            self._asking.popleft()

    def _next_callout(self) -> _Addressed | None:
        for waiting in (self._answers, self._welcomes):
            while waiting:
                voter, callout = waiting.popleft()
                if self._may_name(voter, callout.name):
                    return voter, callout
        return None

    def _may_name(self, voter: Voter, name: str) -> bool:
        return voter not in self._removed and name_key(name) not in self._hidden_names()

    def _hidden_names(self) -> frozenset[str]:
        return self._thread.tables.hidden | self._hidden
