"""The inside of the fight's process. Nothing here ever waits for the show."""

import gc
import logging
import signal
import threading
from collections import deque
from contextlib import suppress
from ctypes import c_double
from logging.handlers import QueueHandler
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any, NamedTuple

from agents.engine.commands import keys_from_letters
from bot.show.programme import FramePlayed, News, Programme, ShowIsOver
from common.errors import UserError

_LONGEST_BACKLOG = 120  # frames that wait for a stalled show; later ones are skipped


class HoldKeys(NamedTuple):
    letters: str


class ChooseOpponent(NamedTuple):
    player: str


class Finished(NamedTuple):
    """The last thing that the process sends. Without it, the process crashed."""

    error: UserError | None = None
    only_compiled: bool = False  # the compiler never gives its 180 MB back, so a new process should fight


def run_fight(
    programme: Programme,
    f: c_double,
    orders: Connection,
    news: Connection,
    *,
    is_watched: bool,
    is_first: bool,
    log_level: int,
) -> None:
    """The process's whole life. It ends when `orders` closes, so also when the show is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the show's to answer
    ringside = PipedRingside(programme, f, is_watched=is_watched)
    for package in ("agents", "bot"):
        logging.getLogger(package).setLevel(log_level)
    logging.getLogger().addHandler(QueueHandler(ringside.outbox))
    threading.Thread(target=ringside.take_orders, args=[orders], daemon=True).start()
    sender = threading.Thread(target=ringside.send_news, args=[news], daemon=True)
    sender.start()

    from bot.show.rounds import compile_ahead, play_rounds  # Numba is loaded in this process only

    try:
        only_compiled = is_first and compile_ahead(programme.plan, has_keyboard=is_watched)
        if not only_compiled:
            gc.freeze()  # or a full collection would go through all of Numba's objects, for several frames
            play_rounds(programme, ringside)
        ringside.outbox.put(Finished(only_compiled=only_compiled))
    except UserError as error:
        ringside.outbox.put(Finished(error))
    sender.join()


class PipedRingside:
    def __init__(self, programme: Programme, f: c_double, *, is_watched: bool) -> None:
        self.is_watched = is_watched
        self.outbox: SimpleQueue[Any] = SimpleQueue()
        self.gamepad = Gamepad()
        self._f = f
        self._speed = programme.plan.speed or 1
        self._opponent = programme.plan.opponent.player
        self._is_over = threading.Event()

    def f(self) -> float:
        if self._is_over.is_set():
            raise ShowIsOver
        return self._f.value

    def keys(self) -> int:
        return self.gamepad.next_frame()

    def next_opponent(self) -> str:
        return self._opponent

    def report(self, news: News) -> None:
        if not isinstance(news, FramePlayed) or self.outbox.qsize() < _LONGEST_BACKLOG:
            self.outbox.put(news)

    def wait(self, seconds: float) -> None:
        if self._is_over.wait(seconds / self._speed):
            raise ShowIsOver

    def take_orders(self, orders: Connection) -> None:
        with suppress(EOFError, OSError):
            while True:
                match orders.recv():
                    case HoldKeys(letters):
                        self.gamepad.hold(keys_from_letters(letters))
                    case ChooseOpponent(player):
                        self._opponent = player
        self._is_over.set()

    def send_news(self, news: Connection) -> None:
        item = None
        with suppress(OSError):  # the show has gone
            while not isinstance(item, Finished):
                news.send(item := self.outbox.get())


class Gamepad:
    """Turns a page's key changes, which come at any time, into one set of keys a frame."""

    def __init__(self) -> None:
        self._changes: deque[int] = deque(maxlen=64)
        self._held = 0

    def hold(self, keys: int) -> None:
        self._changes.append(keys)

    def next_frame(self) -> int:
        """A key that went down and up within the frame is down for it."""
        tapped = 0
        while self._changes:
            keys = self._changes.popleft()
            tapped |= keys & ~self._held
            self._held = keys
        return self._held | tapped
