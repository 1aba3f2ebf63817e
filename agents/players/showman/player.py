"""The player called `showman`."""

from collections import deque

from agents.players.player import NO_KEYS, Observation, Seat
from agents.players.showman.openings import OpeningSearch


class Showman:
    """Searches only when it can act, and drops a command that a blow has interrupted."""

    def __init__(self, seat: Seat) -> None:
        self._search = OpeningSearch(seat)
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
            self._to_type.extend(self._search.best_keys(seen, f))
        self._keys = self._to_type.popleft() if self._to_type else NO_KEYS
        return self._keys
