"""The `time` rate: how many of the window's one-second slices hold a vote."""

from collections import OrderedDict
from itertools import count

from sortedcontainers import SortedList

from bot.crowd.events import Retraction, Vote, Voter
from common.model import TEAMS, Team

_SECOND = 10**9  # times are whole nanoseconds here, so that sums of them are exact
_ROUNDING = 10  # as in Vote.age


class SlicedVotes:
    """Every vote in the window, and not just each viewer's latest."""

    def __init__(self) -> None:
        self._serials = count()
        self._votes: OrderedDict[int, Vote] = OrderedDict()
        self._of_voter: dict[Voter, set[int]] = {}
        self._of_message: dict[str, int] = {}
        self._slices = {team: _Slices() for team in TEAMS}

    def count(self, team: Team, now: float) -> int:
        return self._slices[team].filled(round(now * _SECOND) + _ROUNDING) if self._votes else 0

    def add(self, vote: Vote) -> None:
        serial = next(self._serials)
        self._votes[serial] = vote
        self._slices[vote.team].add(round(vote.time * _SECOND))
        self._of_voter.setdefault(vote.voter, set()).add(serial)
        if vote.message_id:
            self._of_message[vote.message_id] = serial

    def retract(self, retraction: Retraction) -> None:
        if retraction.message_id:
            suspects = [self._of_message.get(retraction.message_id)]
        elif retraction.viewer:
            suspects = list(self._of_voter.get((retraction.source, retraction.viewer), ()))
        else:
            suspects = list(self._votes)
        for serial in suspects:
            if serial is not None and retraction.takes_back(self._votes[serial]):
                self._drop(serial)

    def expire(self, now: float, window: float) -> None:
        while self._votes and self._votes[oldest := next(iter(self._votes))].age(now) >= window:
            self._drop(oldest)

    def _drop(self, serial: int) -> None:
        vote = self._votes.pop(serial)
        self._slices[vote.team].remove(round(vote.time * _SECOND))
        self._of_message.pop(vote.message_id, None)
        self._of_voter[vote.voter].remove(serial)
        if not self._of_voter[vote.voter]:
            del self._of_voter[vote.voter]


class _Slices:
    """One team's vote times. Slices are counted back from now, so they slide, yet a count looks at no vote.

    The votes fill every slice from the first's to the last's, except those that lie wholly in a gap between
    two votes. With the gap's ends written as whole seconds and a fraction, those slices number the difference
    of the whole seconds less one: plus one if the end's fraction is beyond that of now, and less one if the
    start's is. So the gaps are kept as one sum and two sorted lists of fractions.
    """

    def __init__(self) -> None:
        self._times: SortedList[int] = SortedList()
        self._gap_seconds = 0
        self._gap_starts: SortedList[int] = SortedList()
        self._gap_ends: SortedList[int] = SortedList()

    def filled(self, now: int) -> int:
        if not self._times:
            return 0
        spanned = (now - self._times[0]) // _SECOND - (now - self._times[-1]) // _SECOND + 1
        fraction = now % _SECOND
        ends_less_starts_beyond = self._gap_starts.bisect_right(fraction) - self._gap_ends.bisect_right(
            fraction
        )
        return spanned - self._gap_seconds - ends_less_starts_beyond

    def add(self, time: int) -> None:
        """No earlier than any other."""
        if self._times:
            self._add_gap(self._times[-1], time)
        self._times.add(time)

    def remove(self, time: int) -> None:
        place = self._times.bisect_left(time)
        del self._times[place]
        is_first, is_last = place == 0, place == len(self._times)
        if not is_first:
            self._remove_gap(self._times[place - 1], time)
        if not is_last:
            self._remove_gap(time, self._times[place])
        if not is_first and not is_last:
            self._add_gap(self._times[place - 1], self._times[place])

    def _add_gap(self, start: int, end: int) -> None:
        if end - start > _SECOND:  # a shorter one holds no slice
            self._gap_seconds += end // _SECOND - start // _SECOND - 1
            self._gap_starts.add(start % _SECOND)
            self._gap_ends.add(end % _SECOND)

    def _remove_gap(self, start: int, end: int) -> None:
        if end - start > _SECOND:
            self._gap_seconds -= end // _SECOND - start // _SECOND - 1
            self._gap_starts.remove(start % _SECOND)
            self._gap_ends.remove(end % _SECOND)
