"""The `time` rate: how many of the window's one-second slices hold a vote."""

import math
from collections import OrderedDict

from bot.crowd.events import Retraction, Vote
from overlays.snapshot import Side


class SlicedVotes:
    """Every vote in the window, filed by side and by whole second of the clock.

    Slices are counted back from now, so they slide across the clock's seconds. But a second overlaps two
    slices at most, and its first and last votes tell which of them it fills. A count therefore looks at two
    votes a second, however many were cast. The others are kept in case those two are retracted.
    """

    def __init__(self) -> None:
        self._serial = 0
        self._votes: OrderedDict[int, Vote] = OrderedDict()
        self._seconds: dict[tuple[Side, int], OrderedDict[int, Vote]] = {}
        self._of_viewer: dict[str, set[int]] = {}
        self._of_message: dict[str, int] = {}

    def count(self, side: Side, now: float) -> int:
        return len(
            {
                int(vote.age(now))
                for (its_side, _), votes in self._seconds.items()
                if its_side == side
                for vote in (next(iter(votes.values())), next(reversed(votes.values())))
            }
        )

    def add(self, vote: Vote) -> None:
        self._serial += 1
        self._votes[self._serial] = vote
        self._seconds.setdefault(_second(vote), OrderedDict())[self._serial] = vote
        self._of_viewer.setdefault(vote.viewer, set()).add(self._serial)
        if vote.message_id:
            self._of_message[vote.message_id] = self._serial

    def retract(self, retraction: Retraction) -> None:
        if retraction.message_id:
            if serial := self._of_message.get(retraction.message_id):
                self._drop(serial)
        else:
            for serial in list(
                self._of_viewer.get(retraction.viewer, ()) if retraction.viewer else self._votes
            ):
                self._drop(serial)

    def expire(self, now: float, window: float) -> None:
        while self._votes and self._votes[oldest := next(iter(self._votes))].age(now) >= window:
            self._drop(oldest)

    def _drop(self, serial: int) -> None:
        vote = self._votes.pop(serial)
        self._of_message.pop(vote.message_id, None)
        second = _second(vote)
        del self._seconds[second][serial]
        if not self._seconds[second]:
            del self._seconds[second]
        self._of_viewer[vote.viewer].remove(serial)
        if not self._of_viewer[vote.viewer]:
            del self._of_viewer[vote.viewer]


def _second(vote: Vote) -> tuple[Side, int]:
    return vote.side, math.floor(vote.time)
