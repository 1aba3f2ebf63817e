"""A show with no real time: its clock moves a frame whenever the fight has played one."""

from collections.abc import Callable

from agents.engine.constants import FRAMES_PER_SECOND
from bot.show.feeds import Feed
from bot.show.programme import FramePlayed, News, Programme, ShowIsOver
from bot.show.rounds import play_rounds
from bot.show.show import Show


def fast_forward(show: Show, feed: Feed, programme: Programme, on_second: Callable[[float], None]) -> None:
    show.note_health("chat", feed.health)
    play_rounds(programme, _SteppedRingside(show, feed, on_second))


class _SteppedRingside:
    is_watched = False

    def __init__(self, show: Show, feed: Feed, on_second: Callable[[float], None]) -> None:
        self._show, self._feed, self._on_second = show, feed, on_second
        self._ticks = 0  # whole frames, because a sum of sixtieths drifts

    def f(self) -> float:
        time = self._ticks / FRAMES_PER_SECOND
        self._feed.advance(self._show, min(time, self._feed.end))
        if time > self._feed.end:
            raise ShowIsOver
        if self._ticks % FRAMES_PER_SECOND == 0:
            self._on_second(time)
        return self._show.f()

    def keys(self) -> int:
        return 0

    def next_opponent(self) -> str:
        return self._show.cast.opponent

    def report(self, news: News) -> None:
        self._show.follow(news)
        self._ticks += isinstance(news, FramePlayed)

    def wait(self, seconds: float) -> None:
        self._ticks += round(seconds * FRAMES_PER_SECOND)
        self.f()
