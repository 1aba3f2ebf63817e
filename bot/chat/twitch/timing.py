"""Every wait in a connection to Twitch."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from bot.event_loop import race

_GOODBYE_SECONDS = 0.2


@dataclass(frozen=True, kw_only=True)
class Timing:
    """In seconds."""

    connect: float = 15  # from the first request to the last subscription
    join: float = 8  # IRC's only sign of a misspelt channel is that nothing comes
    silence: float = 15  # EventSub promises a frame every 10 s; IRC is pinged at half of this
    first_retry: float = 0.25
    longest_retry: float = 8
    tick: float = 0.25  # how often the connection and the token file are looked at
    send_gap: float = 1.6  # an ordinary account may send 20 messages in 30 s
    repeat: float = 30  # Twitch refuses the same text sooner
    wall_clock: Callable[[], float] = time.time


class Silence:
    """The time since the other end was last heard.

    The monotonic clock can stand still while a laptop sleeps, and the wall clock can be set back,
    so whichever has moved further counts.
    """

    def __init__(self, timing: Timing) -> None:
        self._wall_clock = timing.wall_clock
        self.end()

    def end(self) -> None:
        self._monotonic, self._wall = time.monotonic(), self._wall_clock()

    @property
    def seconds(self) -> float:
        return max(time.monotonic() - self._monotonic, self._wall_clock() - self._wall)


async def say_goodbye(*closing: Coroutine[Any, Any, object]) -> None:
    """Close connections politely, but do not wait for a peer that has gone."""

    async def close_all() -> None:
        await asyncio.gather(*closing, return_exceptions=True)

    await race(close_all(), asyncio.sleep(_GOODBYE_SECONDS))
