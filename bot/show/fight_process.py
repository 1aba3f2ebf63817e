"""The fight in a process of its own, where chat, pages and the disk cannot make it wait."""

import asyncio
import logging
import multiprocessing
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_double
from dataclasses import replace
from multiprocessing.connection import Connection
from typing import Any

from bot.errors import ShowError
from bot.show.programme import FramePlayed, News, Programme, RoundEnded
from bot.show.ringside import ChooseOpponent, Finished, HoldKeys, run_fight
from overlays.health import Health

_SPAWN = multiprocessing.get_context("spawn")  # the only way on Windows, so the way everywhere
_GOODBYE_SECONDS = 1.8
_LONGEST_BACKLOG = 120  # news read ahead of the show


class FightProcess:
    """The newest F goes in, and news comes out. A process that dies is replaced."""

    def __init__(self, programme: Programme, *, is_watched: bool) -> None:
        self._programme = programme
        self._is_watched = is_watched
        self._f = _SPAWN.RawValue(c_double, 0.0)
        self._opponent = programme.plan.opponent.player
        self._child = _Child(programme, self._f, is_watched=is_watched)
        self._last_frame = FramePlayed(0, 0, 0, 0, 0, None)

    def set_f(self, f: float) -> None:
        self._f.value = f

    def hold_keys(self, letters: str) -> None:
        self._child.order(HoldKeys(letters))

    def choose_opponent(self, player: str) -> None:
        self._opponent = player
        self._child.order(ChooseOpponent(player))

    async def run(self, follow: Callable[[News], None]) -> None:
        """Returns after the last round. Raises the FightError that ended the fight, if one did."""
        while True:
            before = self._last_frame
            if finished := await self._relay(follow, before):
                if finished.error:
                    raise finished.error
                return
            if self._last_frame is before:
                raise ShowError("The fight's process ended before its first frame. Run `crowdfight doctor`.")
            if self._programme.rounds == 0:
                return
            follow(Health("lost", "The fight's process ended, and is starting again."))
            self._child.close()
            plan = self._programme.plan
            plan = replace(plan, opponent=replace(plan.opponent, player=self._opponent))
            self._child = _Child(replace(self._programme, plan=plan), self._f, is_watched=self._is_watched)

    def stop(self) -> None:
        """Ask the process to end, without waiting for it."""
        self._child.stop()

    def close(self) -> None:
        self._child.close()

    async def _relay(self, follow: Callable[[News], None], before: FramePlayed) -> Finished | None:
        """`before` holds the totals of earlier processes."""
        while (item := await self._child.receive()) is not None:
            match item:
                case Finished():
                    return item
                case logging.LogRecord():
                    logging.getLogger(item.name).handle(item)
                    continue
                case FramePlayed(frames=frames, late_frames=late):
                    item = item._replace(frames=before.frames + frames, late_frames=before.late_frames + late)
                    self._last_frame = item
                case RoundEnded(number=number):
                    left = self._programme.rounds and self._programme.rounds - 1
                    self._programme = replace(self._programme, first_round=number + 1, rounds=left)
            follow(item)
        return None


class _Child:
    def __init__(self, programme: Programme, f: c_double, *, is_watched: bool) -> None:
        its_orders, self._orders = _SPAWN.Pipe(duplex=False)
        news, its_news = _SPAWN.Pipe(duplex=False)
        options = {"is_watched": is_watched, "log_level": logging.getLogger("bot").getEffectiveLevel()}
        self._process = _SPAWN.Process(
            target=run_fight, args=(programme, f, its_orders, its_news), kwargs=options
        )
        self._process.start()
        its_orders.close()
        its_news.close()
        self._deadline = 0.0
        self._inbox: asyncio.Queue[Any] = asyncio.Queue()
        self._room = threading.Semaphore(_LONGEST_BACKLOG)
        # A thread, because Windows' event loop cannot watch a pipe.
        threading.Thread(target=self._read, args=(news, asyncio.get_running_loop()), daemon=True).start()

    def order(self, order: HoldKeys | ChooseOpponent) -> None:
        with suppress(OSError):  # it has died, which `receive` reports
            self._orders.send(order)

    async def receive(self) -> Any:
        """None once the process has gone."""
        item = await self._inbox.get()
        self._room.release()
        return item

    def stop(self) -> None:
        if not self._orders.closed:
            self._orders.close()
            self._room.release(10 * _LONGEST_BACKLOG)  # lets it send its last news unheard
            self._deadline = time.monotonic() + _GOODBYE_SECONDS

    def close(self) -> None:
        self.stop()
        self._process.join(max(0, self._deadline - time.monotonic()))
        self._process.kill()
        self._process.join()

    def _read(self, news: Connection, loop: asyncio.AbstractEventLoop) -> None:
        with news, suppress(RuntimeError):  # the loop has closed
            with suppress(EOFError, OSError):
                while self._room.acquire():
                    loop.call_soon_threadsafe(self._inbox.put_nowait, news.recv())
            loop.call_soon_threadsafe(self._inbox.put_nowait, None)
