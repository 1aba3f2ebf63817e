"""What the bot has to say, paced to Twitch's limits."""

import asyncio
import time
from collections import deque

from bot.chat.twitch.connection import Timing

LONGEST_MESSAGE = 500
CAPACITY = 5


class Outbox:
    """When it is full the oldest text goes, as does one that waited too long: a late result misleads."""

    def __init__(self, timing: Timing) -> None:
        self._timing = timing
        self._waiting: deque[tuple[float, str]] = deque(maxlen=CAPACITY)
        self._sent: deque[tuple[float, str]] = deque(maxlen=32)  # more than fit into `timing.repeat`
        self._filled = asyncio.Event()
        self._next_turn = 0.0

    def put(self, text: str) -> None:
        text = " ".join(text.split())[:LONGEST_MESSAGE].rstrip()
        known = (*self._waiting, *self._sent)
        if text and not any(text == other and self._recent(at) for at, other in known):
            self._waiting.append((time.monotonic(), text))
            self._filled.set()

    async def take(self) -> str:
        """Wait for a text and for its turn."""
        while True:
            await self._filled.wait()
            await asyncio.sleep(self._next_turn - time.monotonic())
            queued, text = self._waiting.popleft()
            if not self._waiting:
                self._filled.clear()
            if self._recent(queued):
                self._sent.append((time.monotonic(), text))
                self._next_turn = time.monotonic() + self._timing.send_gap
                return text

    def clear(self) -> None:
        """What one login had yet to say must not come from the next."""
        self._waiting.clear()
        self._filled.clear()

    def back_off(self) -> None:
        """The account has hit its limit after all, as when the streamer is typing too."""
        self._next_turn = time.monotonic() + self._timing.repeat

    def said(self, text: str) -> bool:
        return any(text == sent for _, sent in self._sent)

    def _recent(self, moment: float) -> bool:
        return time.monotonic() - moment < self._timing.repeat
