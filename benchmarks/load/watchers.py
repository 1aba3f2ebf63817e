"""What a benchmark sees of a running show: its pages' sockets, and its processes."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import psutil

from tests.running_show import RunningShow

_KINDS = "hello,sheets,history,present,frame"


class Pages:
    """An overlay and an arena that reconnect as the real ones do, and draw nothing."""

    def __init__(self, show: RunningShow) -> None:
        self.counts: list[tuple[float, int]] = []  # when the overlay learnt of each new total of votes
        self.sockets: dict[str, aiohttp.ClientWebSocketResponse] = {}
        self.reading = asyncio.Event()
        self.reading.set()
        self._show = show

    async def watch(self, page: str) -> None:
        while True:
            with suppress(aiohttp.ClientError, OSError):
                async with self._show.session.ws_connect(
                    f"{self._show.url}/ws/{page}?kinds={_KINDS}"
                ) as socket:
                    self.sockets[page] = socket
                    async for message in socket:
                        await self.reading.wait()
                        if page == "overlay" and message.type is aiohttp.WSMsgType.TEXT:
                            self._note(json.loads(message.data))
            await asyncio.sleep(0.5)

    def _note(self, message: dict) -> None:
        if message["kind"] == "present" and message["data"]["votes"] != self.votes:
            self.counts.append((time.perf_counter(), message["data"]["votes"]))

    @property
    def votes(self) -> int:
        return self.counts[-1][1] if self.counts else 0


@asynccontextmanager
async def open_pages(show: RunningShow) -> AsyncIterator[Pages]:
    pages = Pages(show)
    tasks = [asyncio.create_task(pages.watch(page)) for page in ("overlay", "arena")]
    try:
        yield pages
    finally:
        for task in tasks:
            task.cancel()


def family(show: RunningShow) -> list[psutil.Process]:
    return [show.process, *show.children()]


def megabytes(show: RunningShow) -> float:
    """Resident memory, summed: libraries that the processes share count more than once."""
    return sum(process.memory_info().rss for process in family(show)) / 1e6


def cpu_seconds(show: RunningShow) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in family(show))


def frames_on_time(before: dict, after: dict) -> str:
    frames, late = (after[total] - before[total] for total in ("frames", "late_frames"))
    return f"{1 - late / frames:.2%} ({late} late of {frames:,})"
