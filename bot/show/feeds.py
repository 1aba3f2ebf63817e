"""The three things that can feed a show: live chat, a rehearsal crowd and a saved log."""

import asyncio
import math
from dataclasses import replace

from bot.chat.events import ChatMessage, ChatSource, Deliver
from bot.chat.logs.playback import Playback
from bot.chat.rehearsal import RehearsalCrowd
from bot.show.show import Show
from overlays.health import Health

_STREAMER = ChatMessage(viewer="streamer", name="You", text="", moderator=True)


class Feed:
    """Chat is either pushed, by `listen`, or pulled as the show's time passes, by `advance`."""

    health = Health("ok")
    dropped = 0  # messages that came faster than they could be read
    end = math.inf  # on the show's clock
    starts_with_fight = False  # the show's clock waits for the first frame
    rehearsal_crowd: str | None = None

    async def listen(self, hear: Deliver) -> None:
        await asyncio.Event().wait()

    def advance(self, show: Show, time: float) -> None:
        show.advance(time)

    def say(self, text: str) -> None:
        """Only live chat can be written to."""

    def choose_crowd(self, crowd: str) -> None:
        raise ValueError("Only a rehearsal has a simulated crowd.")

    def type_as_streamer(self, show: Show, text: str) -> None:
        raise ValueError("Only a rehearsal takes votes from this page.")


class LiveFeed(Feed):
    def __init__(self, chat: ChatSource) -> None:
        self._chat = chat

    async def listen(self, hear: Deliver) -> None:
        await self._chat.run(hear)

    def advance(self, show: Show, time: float) -> None:
        self.health, self.dropped = self._chat.health, self._chat.dropped
        show.advance(time)

    def say(self, text: str) -> None:
        self._chat.say(text)


class RehearsalFeed(Feed):
    def __init__(self, crowd: RehearsalCrowd) -> None:
        self._crowd = crowd
        self.rehearsal_crowd = crowd.kind

    def advance(self, show: Show, time: float) -> None:
        show.advance(time)
        cheered_lead = show.board.lead if show.crowd.tuning.backs == "agent" else -show.board.lead
        for message in self._crowd.messages_until(time, cheered_lead):
            show.hear(message)

    def choose_crowd(self, crowd: str) -> None:
        self._crowd.become(crowd)
        self.rehearsal_crowd = crowd

    def type_as_streamer(self, show: Show, text: str) -> None:
        show.hear(replace(_STREAMER, text=text))


class LogFeed(Feed):
    starts_with_fight = True

    def __init__(self, playback: Playback, *, start: float, stop: float) -> None:
        self.end = stop - start
        self._playback = playback
        self._start = start
        self._has_begun = False

    def advance(self, show: Show, time: float) -> None:
        # The first step brings the votes that still stand at `start`, with times before 0.
        step = self._playback.until if self._has_begun else self._playback.skip_to
        self._has_begun = True
        for event in step(self._start + time):
            show.advance(event.time - self._start)
            show.count(replace(event, time=event.time - self._start))
        show.advance(time)
