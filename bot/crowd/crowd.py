"""Votes to PF, NF and F."""

import math
from dataclasses import dataclass
from itertools import islice

from bot.crowd.events import CrowdEvent, NewCount, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.standing import Standing
from bot.crowd.time_rate import SlicedVotes
from common.model import Override, Tuning


@dataclass(frozen=True, slots=True)
class Reading:
    """A pause or a pin holds `f` alone: the rest still describes the votes."""

    cheers: int  # PF's numerator: viewers, or slices
    jeers: int
    pf: float
    nf: float
    f: float


class Crowd:
    """The votes in the window (now - W, now]. Times never go back from one call to the next.

    F depends on the events alone, not on when it was read before, so a journal of them gives it again.
    """

    def __init__(self, tuning: Tuning) -> None:
        self.tuning = tuning
        self.override: Override | None = None
        self.votes = 0  # all that were ever counted, but for those that a replay brings from before its start
        self.round_votes = Standing[Vote]()  # since the last round, however old
        self._round_began = 0.0
        self._earlier_votes, self._earlier_began = Standing[Vote](), 0.0  # of the round before
        self._standing = Standing[Vote]()  # of the last `window` seconds
        self._sliced = SlicedVotes()

    def apply(self, event: CrowdEvent) -> bool:
        """False for a vote that a pause ignores."""
        self._expire(event.time)
        match event:
            case Vote():
                return self._count(event)
            case Retraction():
                for votes in (self.round_votes, self._earlier_votes, self._standing, self._sliced):
                    votes.retract(event)
            case Pause():
                self.override = Override()
            case Pin(team=team, percent=percent):
                self.override = Override(team, percent)
            case Resume():
                self.override = None
            case Reset():
                self._clear()
            case NewCount():
                self._begin_round(event.time)
            case Retune():
                self._retune(event.tuning)
        return True

    def reading(self, now: float) -> Reading:
        self._expire(now)
        if self.tuning.rate == "viewers":
            cheers, jeers = self._in_window.count("cheer"), self._in_window.count("jeer")
            whole = max(cheers + jeers, self.tuning.quorum)
        else:
            cheers, jeers = self._sliced.count("cheer", now), self._sliced.count("jeer", now)
            whole = math.ceil(self.reach(now))
        pf, nf = cheers / whole, jeers / whole
        return Reading(cheers, jeers, pf, nf, self._f(pf, nf))

    def recent(self, now: float, count: int) -> list[Vote]:
        """The newest standing votes, newest first."""
        self._expire(now)
        return list(islice(self._in_window.newest_first(), count))

    def votes_of(self, start: float, end: float) -> Standing[Vote]:
        """Those that steered most of a fight, since a replayed journal's count may end within one."""
        earlier_part = self._round_began - max(start, self._earlier_began)
        return self._earlier_votes if earlier_part > end - self._round_began else self.round_votes

    def reach(self, now: float) -> float:
        """The window's length in seconds. A round's is rounded up, and so never 0."""
        if self.tuning.per_round:
            return math.floor(round(max(now - self._round_began, 0), 6)) + 1
        return self.tuning.window

    @property
    def _in_window(self) -> Standing[Vote]:
        return self.round_votes if self.tuning.per_round else self._standing

    def _f(self, pf: float, nf: float) -> float:
        """NF - PF (Eq. 14) or PF - NF (Eq. 15), times the gain, within [-1, 1]."""
        if self.override:
            share = self.override.percent / 100  # 0 in a pause
            pf, nf = (share, 0) if self.override.team == "cheer" else (0, share)
        difference = nf - pf if self.tuning.backs == "agent" else pf - nf
        return max(-1.0, min(1.0, difference * self.tuning.gain)) or 0.0  # never -0.0

    def _count(self, vote: Vote) -> bool:
        if self.override is not None and self.override.team is None:
            return False
        self.votes += vote.time >= 0
        self.round_votes.add(vote)
        self._standing.add(vote)
        if self.tuning.rate == "time":
            self._sliced.add(vote)
        return True

    def _expire(self, now: float) -> None:
        self._standing.expire(now, self.tuning.window)
        self._sliced.expire(now, self.reach(now))

    def _retune(self, tuning: Tuning) -> None:
        if tuning.rate != self.tuning.rate:
            self._clear()
        self.tuning = tuning

    def _begin_round(self, now: float) -> None:
        self._earlier_votes, self._earlier_began = self.round_votes, self._round_began
        if self.tuning.per_round:
            self._clear()
        self.round_votes, self._round_began = Standing[Vote](), now

    def _clear(self) -> None:
        self.round_votes = Standing[Vote]()
        self._standing = Standing[Vote]()
        self._sliced = SlicedVotes()
