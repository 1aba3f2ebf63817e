"""Hands the newest value of each kind to every page, however slowly it reads."""

import asyncio
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any


class Message:
    """Made plain and turned into JSON once, and only if a page asks."""

    def __init__(self, kind: str, value: object, as_plain: Callable[[Any], object] | None = None) -> None:
        self.kind = kind
        self._value, self._as_plain = value, as_plain

    @cached_property
    def json(self) -> str:
        plain = self._as_plain(self._value) if self._as_plain else self._value
        return json.dumps(plain, separators=(",", ":"))

    @property
    def text(self) -> str:
        return f'{{"kind":"{self.kind}","data":{self.json}}}'


class Mailbox:
    """One page's unsent messages: at most one of each kind, handed out in the order of `kinds`."""

    def __init__(self, kinds: Sequence[str]) -> None:
        self._kinds = kinds
        self._unsent: dict[str, Message] = {}
        self._filled = asyncio.Event()

    def takes(self, kind: str) -> bool:
        return kind in self._kinds

    def put(self, message: Message) -> None:
        if self.takes(message.kind):
            self._unsent[message.kind] = message
            self._filled.set()

    def discard(self, kind: str) -> None:
        self._unsent.pop(kind, None)

    async def take(self) -> Message:
        while not self._unsent:
            self._filled.clear()
            await self._filled.wait()
        return self._unsent.pop(min(self._unsent, key=self._kinds.index))


class Publisher:
    def __init__(self) -> None:
        self.newest: dict[str, Message] = {}
        self._mailboxes: set[Mailbox] = set()

    def publish(self, message: Message) -> None:
        self.newest[message.kind] = message
        for mailbox in self._mailboxes:
            mailbox.put(message)

    def withdraw(self, kind: str) -> None:
        if self.newest.pop(kind, None):
            for mailbox in self._mailboxes:
                mailbox.discard(kind)

    @contextmanager
    def subscribe(self, kinds: Sequence[str]) -> Iterator[Mailbox]:
        """The mailbox starts with the newest of each kind, so a page needs no state of its own."""
        mailbox = Mailbox(kinds)
        for message in self.newest.values():
            mailbox.put(message)
        self._mailboxes.add(mailbox)
        try:
            yield mailbox
        finally:
            self._mailboxes.remove(mailbox)
