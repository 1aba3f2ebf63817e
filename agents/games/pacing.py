"""Keeping the built-in game to the clock."""

import time
from collections.abc import Callable

from agents.engine.constants import FRAMES_PER_SECOND

# Further behind than this (a laptop slept), racing to catch up would look worse than carrying on.
_MAX_CATCH_UP_SECONDS = 0.25


class Pacer:
    def __init__(
        self,
        speed: float,
        *,
        clock: Callable[[], float] = time.perf_counter,
        sleep: Callable[[float], None] = time.sleep,
    ) -> None:
        self._frame_seconds = 1 / (FRAMES_PER_SECOND * speed)
        self._clock, self._sleep = clock, sleep
        self._due = clock()

    def wait(self) -> bool:
        """Sleep until the next frame is due. True if it comes over one frame's time after that."""
        self._due += self._frame_seconds
        if (early := self._due - self._clock()) > 0:
            self._sleep(early)
        lateness = self._clock() - self._due
        if lateness > _MAX_CATCH_UP_SECONDS:
            self._due += lateness
        return lateness > self._frame_seconds
