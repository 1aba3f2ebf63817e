"""A live tournament that reads both stand-ins."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from random import Random

from tests.standins.twitch import TwitchStandIn
from tests.standins.youtube import KEY, VIDEO, YouTubeStandIn

_ON_YOUTUBE = 0.1  # of the viewers


class Chats:
    def __init__(self, twitch: TwitchStandIn, youtube: YouTubeStandIn) -> None:
        self.twitch, self.youtube = twitch, youtube
        self.command = ("live", twitch.channel, "--youtube", VIDEO, "--tournament")
        self.words: tuple[str, ...] = "!cheer", "!jeer"
        self._random = Random(0)

    def play(self, kind: str) -> None:
        self.command = (*self.command[:-1], f"--show={kind}")
        self.words = {"ladder": ("!attack", "!block", "!throw"), "belt": ("!join",)}.get(kind, self.words)

    async def type(self, viewers: int, *texts: str) -> None:
        """One of so many viewers types one of these."""
        viewer = self._random.randrange(viewers)
        chat = self.youtube if viewer < viewers * _ON_YOUTUBE else self.twitch
        await chat.chat(f"viewer{viewer}", self._random.choice(texts))


@asynccontextmanager
async def open_chats() -> AsyncIterator[Chats]:
    async with TwitchStandIn() as twitch, YouTubeStandIn() as youtube:
        os.environ.update(
            CROWDFIGHT_TWITCH_URL=twitch.url, CROWDFIGHT_YOUTUBE_URL=youtube.url, CROWDFIGHT_YOUTUBE_KEY=KEY
        )
        yield Chats(twitch, youtube)
