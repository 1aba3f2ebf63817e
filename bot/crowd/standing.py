"""One changeable vote for each viewer."""

from collections import Counter, OrderedDict
from collections.abc import Iterator

from bot.crowd.events import Retraction, Vote
from overlays.snapshot import Side


class StandingVotes:
    """Each viewer's latest vote, oldest first. Adding, dropping or counting takes constant time."""

    def __init__(self) -> None:
        self._votes: OrderedDict[str, Vote] = OrderedDict()
        self._viewer_of_message: dict[str, str] = {}
        self._counts: Counter[Side] = Counter()

    def count(self, side: Side) -> int:
        return self._counts[side]

    def newest_first(self) -> Iterator[Vote]:
        return reversed(self._votes.values())

    def add(self, vote: Vote) -> None:
        self._drop(vote.viewer)
        self._votes[vote.viewer] = vote
        self._counts[vote.side] += 1
        if vote.message_id:
            self._viewer_of_message[vote.message_id] = vote.viewer

    def retract(self, retraction: Retraction) -> None:
        """A vote that the retracted one had replaced does not come back."""
        if retraction.message_id:
            if viewer := self._viewer_of_message.get(retraction.message_id):
                self._drop(viewer)
        elif retraction.viewer:
            self._drop(retraction.viewer)
        else:
            self.clear()

    def expire(self, now: float, window: float) -> None:
        while self._votes and (oldest := next(iter(self._votes.values()))).age(now) >= window:
            self._drop(oldest.viewer)

    def clear(self) -> None:
        self._votes.clear()
        self._viewer_of_message.clear()
        self._counts.clear()

    def _drop(self, viewer: str) -> None:
        if vote := self._votes.pop(viewer, None):
            self._counts[vote.side] -= 1
            self._viewer_of_message.pop(vote.message_id, None)
