"""How long a real game is waited for."""

import time
from collections.abc import Callable, Iterator

from common.errors import GameLostError

START_SECONDS = 30.0  # for the game to open, or to load a match
PICTURES_SECONDS = 120.0  # to load a match with its pictures, which is slow without a graphics card
FRAME_SECONDS = 10.0
POLL_SECONDS = 0.05  # one blocking wait: short, so that a dead game and Ctrl-C are noticed at once

ABANDONED = "FightingICE is still in a round that was broken off. Open it again."

Check = Callable[[], None]


def tries(seconds: float, check: Check, complaint: str) -> Iterator[None]:
    """Go round until the caller leaves the loop, `check` raises, or time is up. Each turn should block."""
    deadline = time.monotonic() + seconds
    while True:
        check()
        is_last = time.monotonic() > deadline  # so that our own pause is never blamed on the game
        yield
        if is_last:
            raise GameLostError(complaint)


def loading_seconds(has_window: bool) -> float:
    return PICTURES_SECONDS if has_window else START_SECONDS


def stall_complaint(java_ai: str | None) -> str:
    suspect = f" If its console shows that {java_ai} died, pick another opponent." if java_ai else ""
    return f"FightingICE stopped sending frames. Restart it, and do not press Esc in its window.{suspect}"
