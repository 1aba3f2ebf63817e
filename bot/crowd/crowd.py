"""Votes to PF, NF and F."""

import math
from dataclasses import dataclass
from itertools import islice

from bot.crowd.events import CrowdEvent, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.slices import SlicedVotes
from bot.crowd.standing import StandingVotes
from bot.crowd.tuning import Tuning
from overlays.snapshot import Override, Voter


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
        self.votes = 0  # all that were ever counted
        self._standing = StandingVotes()
        self._sliced = SlicedVotes()

    def apply(self, event: CrowdEvent) -> bool:
        """False for a vote that a pause ignores."""
        self._expire(event.time)
        match event:
            case Vote():
                return self._count(event)
            case Retraction():
                self._standing.retract(event)
                self._sliced.retract(event)
            case Pause():
                self.override = Override()
            case Pin(side=side, percent=percent):
                self.override = Override(side, percent)
            case Resume():
                self.override = None
            case Reset():
                self._clear()
            case Retune(tuning=tuning):
                if tuning.rate != self.tuning.rate:
                    self._clear()
                self.tuning = tuning
        return True

    def reading(self, now: float) -> Reading:
        self._expire(now)
        if self.tuning.rate == "viewers":
            cheers, jeers = self._standing.count("cheer"), self._standing.count("jeer")
            whole = max(cheers + jeers, self.tuning.quorum)
        else:
            cheers, jeers = self._sliced.count("cheer", now), self._sliced.count("jeer", now)
            whole = math.ceil(self.tuning.window)
        pf, nf = cheers / whole, jeers / whole
        return Reading(cheers, jeers, pf, nf, self._f(pf, nf))

    def recent(self, now: float, count: int) -> tuple[Voter, ...]:
        """The newest standing votes, newest first."""
        self._expire(now)
        newest = islice(self._standing.newest_first(), count)
        return tuple(Voter(vote.name, vote.side, now - vote.time) for vote in newest)

    def _f(self, pf: float, nf: float) -> float:
        if self.override is None:
            return self.tuning.f(pf, nf)
        lead = self.override.percent / 100  # 0 in a pause
        return self.tuning.f(lead, 0) if self.override.side == "cheer" else self.tuning.f(0, lead)

    def _count(self, vote: Vote) -> bool:
        if self.override is not None and self.override.side is None:
            return False
        self.votes += 1
        self._standing.add(vote)
        if self.tuning.rate == "time":
            self._sliced.add(vote)
        return True

    def _expire(self, now: float) -> None:
        self._standing.expire(now, self.tuning.window)
        self._sliced.expire(now, self.tuning.window)

    def _clear(self) -> None:
        self._standing.clear()
        self._sliced = SlicedVotes()
