"""Votes to PF, NF and F."""

import math
from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.crowd.events import CrowdEvent, NewCount, Pause, Pin, Reset, Resume, Retraction, Retune, Vote, Voter
from bot.crowd.time_rate import SlicedVotes
from common.model import Override, Team, Tuning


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
        self.round_votes = StandingVotes()  # since the last round, however old
        self._round_began = 0.0
        self._earlier_votes, self._earlier_began = StandingVotes(), 0.0  # of the round before
        self._standing = StandingVotes()  # of the last `window` seconds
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

    def votes_of(self, start: float, end: float) -> "StandingVotes":
        """Those that steered most of a fight, since a replayed journal's count may end within one."""
        earlier_part = self._round_began - max(start, self._earlier_began)
        return self._earlier_votes if earlier_part > end - self._round_began else self.round_votes

    def reach(self, now: float) -> float:
        """The window's length in seconds. A round's is rounded up, and so never 0."""
        if self.tuning.per_round:
            return math.floor(round(max(now - self._round_began, 0), 6)) + 1
        return self.tuning.window

    @property
    def _in_window(self) -> "StandingVotes":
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
        self.round_votes, self._round_began = StandingVotes(), now

    def _clear(self) -> None:
        self.round_votes = StandingVotes()
        self._standing = StandingVotes()
        self._sliced = SlicedVotes()


class StandingVotes:
    """Each viewer's latest vote, oldest first. Adding, dropping or counting takes constant time."""

    def __init__(self) -> None:
        self._votes: OrderedDict[Voter, Vote] = OrderedDict()
        self._of_message: dict[str, Vote] = {}
        self._counts: Counter[Team] = Counter()

    def __iter__(self) -> Iterator[Vote]:
        return iter(self._votes.values())

    def count(self, team: Team) -> int:
        return self._counts[team]

    def counts(self, team: Team) -> tuple[int, int]:
        """This team's, and the other's."""
        return self._counts[team], self._counts.total() - self._counts[team]

    def newest_first(self) -> Iterator[Vote]:
        return reversed(self._votes.values())

    def add(self, vote: Vote) -> None:
        self._drop(voter := vote.voter)
        self._votes[voter] = vote
        self._counts[vote.team] += 1
        if vote.message_id:
            self._of_message[vote.message_id] = vote

    def retract(self, retraction: Retraction) -> None:
        """A vote that the retracted one had replaced does not come back."""
        if retraction.message_id:
            suspects = [self._of_message.get(retraction.message_id)]
        elif retraction.viewer:
            suspects = [self._votes.get((retraction.source, retraction.viewer))]
        else:
            suspects = list(self._votes.values())
        for vote in suspects:
            if vote and retraction.takes_back(vote):
                self._drop(vote.voter)

    def expire(self, now: float, window: float) -> None:
        while self._votes and (oldest := next(iter(self._votes.values()))).age(now) >= window:
            self._drop(oldest.voter)

    def _drop(self, voter: Voter) -> None:
        if vote := self._votes.pop(voter, None):
            self._counts[vote.team] -= 1
            self._of_message.pop(vote.message_id, None)
