"""A show in real time: one event loop that joins chat, the fight's process, the pages and OBS."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bot.chat.events import ChatEvent
from bot.event_loop import race
from bot.show.desk import Desk
from bot.show.feeds import Feed
from bot.show.fight_process import FightProcess
from bot.show.programme import FramePlayed, News, Programme, RoundBegan
from bot.show.show import Show

if TYPE_CHECKING:
    from overlays.obs.link import ObsLink
    from overlays.server import PageServer

_BEAT_SECONDS = 1 / 40  # how long a vote may wait for the fight and the pages
_IDLE_SNAPSHOT_SECONDS = 0.1


class Pages(NamedTuple):
    host: str
    port: int
    words_file: Path | None


@dataclass(frozen=True, kw_only=True)
class Outlets:
    pages: Pages | None
    link_obs: "Callable[[str | None], ObsLink] | None"  # given the pages' address
    on_air: Callable[[str | None], None]  # likewise, once all has started


class Broadcast:
    def __init__(self, show: Show, feed: Feed, programme: Programme, outlets: Outlets) -> None:
        self._show, self._feed, self._programme, self._outlets = show, feed, programme, outlets
        self._started = None if feed.starts_with_fight else time.monotonic()
        self._server: PageServer | None = None
        self._obs: ObsLink | None = None
        self.snapshot = show.snapshot()  # the newest, which any thread may read
        show.say = feed.say

    async def run(self) -> None:
        """Until the last round or the feed's end, an error that cannot heal, or cancellation."""
        async with AsyncExitStack() as stack:
            # The fight first: its process takes longest to start.
            fight = FightProcess(self._programme, is_watched=self._outlets.pages is not None)
            stack.callback(fight.close)
            url = await self._open_outlets(stack, Desk(self._show, self._feed, fight))
            self._outlets.on_air(url)
            stack.callback(fight.stop)  # so that it winds down while the outlets close
            await race(self._keep_time(fight), fight.run(self._follow), self._feed.listen(self._hear))

    async def _open_outlets(self, stack: AsyncExitStack, desk: Desk) -> str | None:
        if pages := self._outlets.pages:
            from overlays.server import PageServer  # aiohttp loads while the fight's process starts

            self._server = PageServer(desk, host=pages.host, port=pages.port, words_file=pages.words_file)
            self._publish()
            await self._server.start()
            stack.push_async_callback(self._server.stop)
        url = self._server.url if self._server else None
        if self._outlets.link_obs:
            self._obs = self._outlets.link_obs(url)
            self._obs.start()
            stack.callback(self._obs.stop)
        return url

    async def _keep_time(self, fight: FightProcess) -> None:
        votes, next_idle_snapshot = 0, 0.0
        while self._show.time < self._feed.end or self._started is None:
            self._advance()
            fight.set_f(self._show.f())
            if self._show.crowd.votes != votes or time.monotonic() >= next_idle_snapshot:
                votes, next_idle_snapshot = self._show.crowd.votes, time.monotonic() + _IDLE_SNAPSHOT_SECONDS
                self._publish()
            await asyncio.sleep(_BEAT_SECONDS)

    def _advance(self) -> None:
        elapsed = 0.0 if self._started is None else time.monotonic() - self._started
        now = round(elapsed * (self._programme.plan.speed or 1), 3)  # as the journal stores it
        self._feed.advance(self._show, min(now, self._feed.end))

    def _hear(self, event: ChatEvent) -> None:
        self._advance()
        self._show.hear(event)

    def _follow(self, news: News) -> None:
        self._show.follow(news)
        if isinstance(news, RoundBegan):
            self._started = self._started or time.monotonic()
            if self._server:
                self._server.publish_sheets(news.sheets)
        elif isinstance(news, FramePlayed) and news.picture and self._server:
            self._server.publish_frame(news.picture)

    def _publish(self) -> None:
        self._show.note_health("chat", self._feed.health)
        if self._obs:
            self._show.note_health("obs", self._obs.health)
        self.snapshot = snapshot = self._show.snapshot(
            rehearsal_crowd=self._feed.rehearsal_crowd, dropped_messages=self._feed.dropped
        )
        if self._server:
            self._server.publish(snapshot)
        if self._obs:
            self._obs.update(snapshot, bool(self._server and self._server.overlay_connected))
