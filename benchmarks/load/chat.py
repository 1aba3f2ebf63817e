"""A live tournament under a steady simulated chat of votes, with a few !rank among them."""

import asyncio
import sqlite3
import time
from array import array
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.load.live import Chats, open_chats
from benchmarks.load.watchers import Pages, cpu_seconds, frames_on_time, megabytes, open_pages
from bot.crowd.events import Vote
from bot.records.standings.points import Award
from bot.records.standings.store import Payday
from bot.records.standings.store_file import standings_file, with_store
from tests.running_show import RunningShow, rounds_played
from tests.standins import twitch_frames

_BEAT_SECONDS = 0.005
_SINGLY_UP_TO = 5000  # messages a second; beyond that the stand-in keeps up only by sending many a frame
_LINES_A_FRAME = 500
_VOTES_A_RANK = 100


async def measure_chat(
    folder: Path,
    flags: list[str],
    *,
    per_second: int,
    viewers: int,
    seconds: int,
    logged_in: bool = False,
    all_ranked: bool = False,
    kind: str = "tournament",
) -> dict[str, str]:
    async with open_chats() as chats:
        twitch = chats.twitch
        chats.play(kind)
        if all_ranked:
            _fill_standings(twitch.channel, viewers)
        if logged_in:
            twitch.save_login()
        async with (
            RunningShow(*chats.command, *flags, folder=folder) as show,
            open_pages(show) as pages,
        ):
            await twitch.listening()
            before = await show.state(lambda state: state["frames"] > 60 or state["stage"]["hold"] == "idle")
            cpu, began, memory = cpu_seconds(show), time.perf_counter(), []
            typing = asyncio.create_task(_type_votes(chats, per_second, viewers, seconds))
            while not typing.done():
                memory.append(megabytes(show))
                await asyncio.wait([typing], timeout=1)
            cores = (cpu_seconds(show) - cpu) / (time.perf_counter() - began)
            sent = typing.result()
            await asyncio.sleep(5)
            after = await show.state()

    counted, dropped, early = after["votes"], after["dropped_messages"], memory[: len(memory) // 2]
    figures = {
        "messages": f"{len(sent):,} sent, {counted:,} counted as votes, {dropped:,} dropped",
        "frames on time": frames_on_time(before, after),
        "rounds": f"{rounds_played(after)} ended; standings {after['health']['standings']['state']}",
        "cores": f"{cores:.2f}",
        "memory": f"at most {max(early):.0f} MB by half time and {max(memory):.0f} MB by the end",
    }
    if counted == len(sent):
        figures["vote to overlay"] = _latency(sent, pages)
    return figures


def _fill_standings(channel: str, viewers: int) -> None:
    random, names = Random(1), (f"viewer{number}" for number in range(viewers))
    votes = (Vote(0, twitch_frames.user_id(name), name, "cheer", source="twitch") for name in names)
    awards = [Award(vote, random.randrange(5000), won=False) for vote in votes]
    with_store(lambda store: store.pay(channel, Payday("earlier", 0, time.time(), awards)))
    with closing(sqlite3.connect(standings_file())) as db, db:
        db.execute("INSERT INTO looks SELECT source, viewer, channel, 'cat', 'red', seen FROM viewers")


async def _type_votes(chats: Chats, per_second: int, viewers: int, seconds: int) -> array:
    """Returns when each vote was sent."""
    twitch, sent, began = chats.twitch, array("d"), time.perf_counter()
    line, _ = twitch_frames.chat_message(twitch.channel, "someone", "!cheer", "ID")
    template = line.replace(twitch_frames.user_id("someone"), "{0}").replace("=ID", "={1}") + "\r\n"
    while (elapsed := time.perf_counter() - began) < seconds:
        if len(sent) >= elapsed * per_second:
            await asyncio.sleep(_BEAT_SECONDS)
        elif per_second <= _SINGLY_UP_TO:
            sent.append(time.perf_counter())
            await chats.type(viewers, *chats.words)
            if len(sent) % _VOTES_A_RANK == 0:
                await chats.type(viewers, "!rank")
        else:
            numbers = range(len(sent), len(sent) + _LINES_A_FRAME)
            sent.extend([time.perf_counter()] * _LINES_A_FRAME)
            await twitch.raw("".join(template.format(number % viewers, number) for number in numbers))
            await asyncio.sleep(0)
    return sent


def _latency(sent: array, pages: Pages) -> str:
    """Votes are counted all but in order, so the nth has arrived when the overlay's total first reaches n."""
    times, totals = np.array(pages.counts).T
    delays = 1000 * (times[np.searchsorted(totals, np.arange(1, len(sent) + 1))] - np.array(sent))
    return f"median {np.median(delays):.0f} ms, 99th percentile {np.percentile(delays, 99):.0f} ms"
