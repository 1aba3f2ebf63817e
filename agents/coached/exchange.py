"""What a Coaching asks for at each moment of its exchange."""

from dataclasses import dataclass

import numpy as np

from agents.engine.constants import FRAMES_PER_SECOND
from common.coaching import Coaching
from common.model import P1, P2, Move, Pair

_BEATS: dict[Move | None, Move] = {"block": "attack", "throw": "block", "attack": "throw"}
_OPENING = 100  # frames in which any scene that starts shows the calls
_QUIET_END = 2 * FRAMES_PER_SECOND  # of light sparring, so that nobody is on the floor at the next reveal
_LAST_BLOWS = 2 * FRAMES_PER_SECOND  # before that, by when all the damage is due

# In HP.
_FIRST_BLOWS = 20  # are due at once
_BEFORE_ULTIMATE = 10
_ROUNDING = 4  # by which a blow may go past what is due
_LEAST_LOSS = 35  # of a lost exchange, even when an earlier ultimate went past its target
_LOWEST_TARGET = 30
_ULTIMATE_EXCESS = 35  # the real game's ultimates deal 120 and more
_LEFT_BY_ULTIMATE = 20


@dataclass(frozen=True)
class Exchange:
    coaching: Coaching
    start: int
    start_hp: Pair[int]

    @property
    def doomed(self) -> int | None:
        return self.coaching.hp.index(0) if 0 in self.coaching.hp else None

    @property
    def winner(self) -> int | None:
        """Of the calls."""
        moves = self.coaching.moves
        wins = (side for side in (P1, P2) if moves[side] and moves[1 - side] in (None, _BEATS[moves[side]]))
        return next(wins, None)

    def is_opening(self, frame: int) -> bool:
        length = _OPENING if self.doomed is None else _OPENING // 2
        return any(self.coaching.moves) and frame - self.start < length

    def frames_left(self, frame: int) -> int:
        return self.start + self.coaching.frames - frame

    def is_quiet(self, frame: int) -> bool:
        """It stays so until the next Coaching."""
        return self.frames_left(frame) < _QUIET_END

    def allowed(self, frame: int, hp: Pair[int]) -> Pair[int]:
        """The HP that each may lose in a scene that starts now."""
        p1, p2 = (self._due(side, frame, hp[side]) for side in (P1, P2))
        return p1 + min(p1, _ROUNDING), p2 + min(p2, _ROUNDING)

    def allowed_for_ultimate(self, victim: int, hp: int) -> int:
        return hp - max(self._target(victim) - _ULTIMATE_EXCESS, _LEFT_BY_ULTIMATE)

    def _target(self, side: int) -> int:
        target = self.coaching.hp[side]
        if self.winner == 1 - side and self.doomed is None:
            return min(target, max(self.start_hp[side] - _LEAST_LOSS, _LOWEST_TARGET))
        return target

    def _due(self, side: int, frame: int, hp: int) -> int:
        whole = self.start_hp[side] - self._target(side)
        if side == self.doomed:
            return 100 + hp  # any blow will do
        if self.is_opening(frame) and side == self.winner:
            return 0
        first = min(whole, _BEFORE_ULTIMATE if self.coaching.ultimate == 1 - side else _FIRST_BLOWS)
        end = max(self.coaching.frames - _QUIET_END - _LAST_BLOWS, _OPENING + 1)
        by_now = round(float(np.interp(frame - self.start, (_OPENING, end), (first, whole))))
        return max(by_now - (self.start_hp[side] - hp), 0)
