"""The default agent: it reaches the target lead, holds it, and keeps fighting meanwhile."""

from collections import deque

from agents.players.player import NO_KEYS, Observation, Seat
from agents.players.showman.openings import opening_keys
from agents.players.showman.playout import ShowmanSearch
from agents.search.mcts import SearchParams

SHOWMAN = SearchParams(
    exploration=0.7,
    normalised=True,
    expand_after=0,
    max_depth=1,
    playout_frames=60,
    enough_playouts=1200,
)


class Showman:
    """Searches only when it can act, and drops a command that a blow has interrupted."""

    def __init__(self, seat: Seat) -> None:
        self._search = ShowmanSearch(SHOWMAN, seat)
        self._budget = seat.budget
        self._to_type: deque[int] = deque()
        self._keys = NO_KEYS

    def act(self, observation: Observation, f: float) -> int:
        frame, seen, in_control = observation
        if seen is None:
            return NO_KEYS
        self._search.observe(seen, frame, self._keys)
        if not in_control:
            self._to_type.clear()
        elif not self._to_type:
            action, front = self._search.decide(seen, f, self._budget)
            self._to_type.extend(opening_keys(action, front=front))
        self._keys = self._to_type.popleft() if self._to_type else NO_KEYS
        return self._keys
