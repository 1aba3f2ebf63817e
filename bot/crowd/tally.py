"""Who took which side in one round, for the screen between rounds."""

from itertools import islice

from bot.crowd.events import CrowdEvent, Reset, Retraction, Vote
from bot.crowd.standing import StandingVotes
from overlays.snapshot import Side


class RoundTally:
    """Each viewer's last vote since the tally was made. Give it the events that the crowd accepted."""

    def __init__(self) -> None:
        self._standing = StandingVotes()

    def apply(self, event: CrowdEvent) -> None:
        match event:
            case Vote():
                self._standing.add(event)
            case Retraction():
                self._standing.retract(event)
            case Reset():
                self._standing.clear()

    def count(self, side: Side) -> int:
        return self._standing.count(side)

    def names(self, side: Side, count: int) -> tuple[str, ...]:
        """The latest to vote for `side`."""
        names = (vote.name for vote in self._standing.newest_first() if vote.side == side)
        return tuple(islice(names, min(count, self.count(side))))
