"""One viewer, one vote."""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from typing import Generic, TypeVar

from bot.crowd.events import Call, Retraction, Vote, Voter
from common.model import Team

_Cast = TypeVar("_Cast", Vote, Call)


class Standing(Generic[_Cast]):
    """Each viewer's latest vote or call, oldest first. Adding, dropping or counting takes constant time."""

    def __init__(self) -> None:
        self._votes: OrderedDict[Voter, _Cast] = OrderedDict()
        self._of_message: dict[str, _Cast] = {}
        self._counts: Counter[str] = Counter()

    def __iter__(self) -> Iterator[_Cast]:
        return iter(self._votes.values())

    def of(self, voter: Voter) -> _Cast | None:
        return self._votes.get(voter)

    def count(self, choice: str) -> int:
        return self._counts[choice]

    def counts(self, team: Team) -> tuple[int, int]:
        """This team's, and the other's."""
        return self._counts[team], self._counts.total() - self._counts[team]

    def newest_first(self) -> Iterator[_Cast]:
        return reversed(self._votes.values())

    def add(self, vote: _Cast) -> None:
        self._drop(voter := vote.voter)
        self._votes[voter] = vote
        self._counts[vote.choice] += 1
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
            self._counts[vote.choice] -= 1
            self._of_message.pop(vote.message_id, None)
