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

from bot.show.programme import FramePlayed, News, Programme, RoundEnded
from bot.show.ringside import ChooseOpponent, Finished, HoldKeys, run_fight
from common.errors import UserError
from overlays.health import Health

_SPAWN = multiprocessing.get_context("spawn")  # the only way on Windows, so the way everywhere
_GOODBYE_SECONDS = 1.8
_RETRY_SECONDS = 3  # a start takes a core for two
_LONGEST_BACKLOG = 120  # news read ahead of the show


class FightProcess:
    """The newest F goes in, and news comes out. A process that dies is replaced."""

    def __init__(self, programme: Programme, *, is_watched: bool) -> None:
        self._programme = programme
        self._is_watched = is_watched
        self._f = _SPAWN.RawValue(c_double, 0.0)
        self._opponent = programme.plan.opponent.player
        self._child = _Child(programme, self._f, is_watched=is_watched, is_first=True)
        self._last_frame = FramePlayed(0, 0, 0, 0, 0, None)
        self._has_finished_a_round = False

    def set_f(self, f: float) -> None:
        self._f.value = f

    def hold_keys(self, letters: str) -> None:
        self._child.order(HoldKeys(letters))

    def choose_opponent(self, player: str) -> None:
        self._opponent = player
        self._child.order(ChooseOpponent(player))

    async def run(self, follow: Callable[[News], None]) -> None:
        """Returns after the last round. Only a fight that has never worked raises: any other may heal."""
        while True:
            before = self._last_frame
            match await self._relay(follow, before):
                case Finished(only_compiled=True):
                    pass
                case Finished(error=None):
                    return
                case _ if self._programme.rounds == 0:
                    return
                case Finished(error=UserError() as error) if not self._has_finished_a_round:
                    raise error
                case None if not self._last_frame.frames:
                    raise UserError(
                        "The fight's process ended before its first frame. Run `crowdfight doctor`."
                    )
                case ending:
                    follow(Health("lost", str(ending.error) if ending else "The fight's process ended."))
                    await asyncio.sleep(_RETRY_SECONDS if self._last_frame is before else 0)
            self._child.close()
            self._child = _Child(self._programme, self._f, is_watched=self._is_watched, is_first=False)
            self.choose_opponent(self._opponent)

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
                    self._has_finished_a_round = True
            follow(item)
        return None


class _Child:
    def __init__(self, programme: Programme, f: c_double, *, is_watched: bool, is_first: bool) -> None:
        its_orders, self._orders = _SPAWN.Pipe(duplex=False)
        news, its_news = _SPAWN.Pipe(duplex=False)
        log_level = logging.getLogger("bot").getEffectiveLevel()
        options = {"is_watched": is_watched, "is_first": is_first, "log_level": log_level}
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
