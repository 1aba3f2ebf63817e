"""Each team's hype meter. Pure.

A meter holds so many seconds of the whole room's votes, so that it fills as fast in a room of any size.
"""

from collections import OrderedDict, defaultdict, deque

from bot.crowd.events import Vote, Voter
from common.model import TEAMS, Team

_ONCE_IN = 5  # seconds, for each viewer
_METER_SECONDS = 35  # so that in a close round the side behind sometimes gets a second ultimate
_LATE_METER_SECONDS = 31  # the same on a late stream, where none may be fired in a round's last part
_LEAST_VOTES = 3
_CATCH_UP = 2  # times as much, for the team that is behind
_FASTEST_FILL = 15  # seconds, or a raid would fire one ultimate after another
_REFUND = 0.9
# In a round, no viewer adds more than their share of this many meters, so one cannot outshout a calm room.
_METERS_A_ROUND = 3

# The room's pace is that of the last minute, or of a surge that is well above it.
_PACE_SECONDS, _SURGE_SECONDS, _SURGE_WEIGHT = 60, 10, 0.6


def has_a_say(ours: int, theirs: int) -> bool:
    """Ultimates are for close votes: a side needs over a third of the voters, however fast they type."""
    return 2 * ours > theirs or not theirs


class Hype:
    def __init__(self) -> None:
        self.levels = dict.fromkeys(TEAMS, 0.0)  # a meter stays at 1 until it is spent
        self._emptied = dict.fromkeys(TEAMS, 0.0)
        self._last_added: OrderedDict[Voter, float] = OrderedDict()
        self._added: defaultdict[Voter, float] = defaultdict(float)  # in this round
        self._minute: deque[float] = deque()
        self._surge: deque[float] = deque()

    def hear(self, vote: Vote) -> bool:
        """Call this for every vote, also between rounds. False if its viewer added hype too lately."""
        while self._last_added and vote.time - next(iter(self._last_added.values())) >= _ONCE_IN:
            self._last_added.popitem(last=False)
        if vote.voter in self._last_added:
            return False
        self._last_added[vote.voter] = vote.time
        for times, seconds in ((self._minute, _PACE_SECONDS), (self._surge, _SURGE_SECONDS)):
            times.append(vote.time)
            while times[0] <= vote.time - seconds:
                times.popleft()
        return True

    def add(self, vote: Vote, *, is_behind: bool, voters: int, is_late: bool = False) -> bool:
        """For a vote that was heard. True if it is the one that fills its team's meter."""
        level = self.levels[vote.team]
        pace = max(len(self._minute) / _PACE_SECONDS, _SURGE_WEIGHT * len(self._surge) / _SURGE_SECONDS)
        allowed = max(_METERS_A_ROUND / voters - self._added[vote.voter], 0)
        seconds = _LATE_METER_SECONDS if is_late else _METER_SECONDS
        worth = min(1 / max(seconds * pace, _LEAST_VOTES), allowed)
        self._added[vote.voter] += worth
        gain = worth * (_CATCH_UP if is_behind else 1)
        ceiling = (vote.time - self._emptied[vote.team]) / _FASTEST_FILL
        self.levels[vote.team] = max(level, min(level + gain, ceiling, 1.0))
        return level < 1 == self.levels[vote.team]

    def empty(self, team: Team, now: float) -> None:
        self.levels[team], self._emptied[team] = 0.0, now

    def end_round(self) -> None:
        """An ultimate that was not thrown is kept almost ready for the next."""
        self._added.clear()
        self.levels = {team: _REFUND if level == 1 else level for team, level in self.levels.items()}
