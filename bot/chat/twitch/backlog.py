"""Chat that has been received and not yet counted."""

import asyncio
import logging
from collections import deque
from typing import NoReturn

from bot.chat.irc_lines import chat_event, parse_line
from bot.chat.source import Deliver
from bot.crowd.messages import ChatEvent, ChatMessage

_log = logging.getLogger(__name__)

CAPACITY = 25_000

# Messages taken before the event loop gets a turn; a socket that holds data never gives it one by itself.
# Receiving gets the larger share, so that a flood waits here, where it can be dropped, and not in the socket.
RECEIVE_BATCH, DELIVER_BATCH = 256, 32

Waiting = ChatEvent | str  # an IRC line is parsed only when its turn comes


class Backlog:
    """When it is full the oldest message is dropped and counted, so that F follows the present.

    Removals and moderators' messages are delivered instead.
    """

    def __init__(self, capacity: int = CAPACITY) -> None:
        self.dropped = 0
        self._capacity = capacity
        self._waiting: deque[Waiting] = deque()
        self._urgent: deque[Waiting] = deque(maxlen=capacity)  # pushed out of `_waiting`, so older than it
        self._filled = asyncio.Event()

    def put(self, item: Waiting) -> None:
        if len(self._waiting) == self._capacity:
            oldest = self._waiting.popleft()
            if _moderates(oldest):
                self.dropped += len(self._urgent) == self._capacity
                self._urgent.append(oldest)
            else:
                self.dropped += 1
        self._waiting.append(item)
        self._filled.set()

    async def drain(self, deliver: Deliver) -> NoReturn:
        while True:
            await self._filled.wait()
            for _ in range(min(DELIVER_BATCH, len(self._urgent) + len(self._waiting))):
                _hand_over((self._urgent or self._waiting).popleft(), deliver)
            if not self._waiting:
                self._filled.clear()
            await asyncio.sleep(0)


def _moderates(item: Waiting) -> bool:
    if isinstance(item, str):
        tags = item.partition(" ")[0]
        return "moderator/" in tags or "broadcaster/" in tags or ";mod=1" in tags
    return not isinstance(item, ChatMessage) or item.moderator


def _hand_over(item: Waiting, deliver: Deliver) -> None:
    try:
        if not isinstance(item, str):
            deliver(item)
        elif (line := parse_line(item)) and (event := chat_event(line)):
            deliver(event)
    except Exception:
        _log.exception("A chat message could not be handled, and was skipped.")
