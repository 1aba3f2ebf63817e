"""The player called `random`."""

from collections import deque
from random import Random

from agents.engine.commands import keys_for
from agents.engine.constants import State
from agents.engine.state import fighter_on
from agents.players.player import NO_KEYS, Observation, Seat
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS


class RandomPlayer:
    """Types any command whenever it is free to act."""

    def __init__(self, seat: Seat) -> None:
        self._side = seat.side
        self._random = Random(seat.seed)
        self._to_type: deque[int] = deque()

    def act(self, observation: Observation, f: float) -> int:
        if not self._to_type and observation.in_control and observation.seen is not None:
            me = fighter_on(observation.seen, self._side)
            action = self._random.choice(AIR_ACTIONS if me.state == State.AIR else GROUND_ACTIONS)
            self._to_type.extend((*keys_for(action, front=bool(me.front)), NO_KEYS))
        return self._to_type.popleft() if self._to_type else NO_KEYS
