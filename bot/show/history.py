"""Where a show stood at each of its last few hundred seconds."""

import math
from collections import deque
from collections.abc import Iterator

from bot.crowd.crowd import Crowd
from bot.show.scoreboard import Scoreboard
from common.model import Second

_KEPT_SECONDS = 300


class History:
    def __init__(self, crowd: Crowd, board: Scoreboard) -> None:
        self.seconds: deque[Second] = deque(maxlen=_KEPT_SECONDS)
        self._crowd, self._board = crowd, board
        self._next = 0

    def note_until(self, time: float) -> Iterator[Second]:
        """A second is noted once it has passed, so that it includes the votes cast right on it."""
        self._next = max(self._next, math.ceil(time) - _KEPT_SECONDS)  # after a long sleep
        while (second := self._next) < time:
            board, f = self._board, self._crowd.reading(second).f
            fighting, steers_skill = board.phase == "fight", board.fight.steers_skill
            aim = steers_skill, board.target_shift, board.called_lead
            self.seconds.append(Second(second, board.number, board.frame, f, board.hp, fighting, *aim))
            self._next += 1
            yield self.seconds[-1]
