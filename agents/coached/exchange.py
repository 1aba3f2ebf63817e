"""What a Coaching asks for at each moment: whose scene comes next, and what it may cost."""

from dataclasses import dataclass
from random import Random

import numpy as np

from agents.engine.constants import FRAMES_PER_SECOND
from common.coaching import Coaching, Move
from common.model import P1, P2, Pair, paired

_BEATS: dict[Move | None, Move] = {"block": "attack", "throw": "block", "attack": "throw"}
_OPENING = 4 * FRAMES_PER_SECOND  # shows the calls and nothing else
_QUIET_END = 3 * FRAMES_PER_SECOND  # so that nobody is on the floor at the next reveal
_SHARES = (0.3, 0.75, 1.0)  # of the damage: due at once, after the opening, and before the quiet end
_ROUNDING = 5  # HP by which a blow may go past what is due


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

    def allowed(self, frame: int, hp: Pair[int], kept: Pair[int]) -> Pair[int]:
        """The HP that each may lose in a scene that starts now. `kept` is what an ultimate is to take."""
        p1, p2 = (self._due(side, frame - self.start, hp[side], kept[side]) for side in (P1, P2))
        return p1 + min(p1, _ROUNDING), p2 + min(p2, _ROUNDING)

    def cast(
        self, frame: int, hp: Pair[int], allowed: Pair[int], random: Random
    ) -> tuple[int, Pair[Move | None]]:
        """Who leads the next scene, and what each does in it."""
        moves, winner, anyone = self.coaching.moves, self.winner, random.choice((P1, P2))
        is_opening = frame - self.start < _OPENING
        if (doomed := self.doomed) is not None:
            # The calls get one scene, and then it is a rout.
            shows_calls = winner == 1 - doomed and is_opening and hp[doomed] >= self.start_hp[doomed]
            return 1 - doomed, moves if shows_calls else paired(doomed, None, "attack")
        if not is_opening and anyone != winner and allowed[1 - anyone] > _ROUNDING:
            # A stray blow settles what the calls themselves cannot.
            return anyone, paired(anyone, "attack", None)
        if moves == (None, None):
            return anyone, paired(anyone, "block", "attack")
        return anyone if winner is None else winner, moves

    def _due(self, side: int, elapsed: int, hp: int, kept: int) -> int:
        target = self.coaching.hp[side] + kept
        if self.doomed is not None:
            return max(hp - target, 0) + (0 if kept else 20) if side == self.doomed else 0
        end = max(self.coaching.frames - _QUIET_END, _OPENING + 1)
        share = float(np.interp(elapsed, (0, _OPENING, end), _SHARES))
        if side == self.winner:
            share = float(elapsed > _OPENING)
        due = round(hp - target - (1 - share) * max(self.start_hp[side] - target, 0))
        return max(min(due, hp - 2 * _ROUNDING), 0)
