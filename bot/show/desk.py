"""The control page's orders, carried out on a show."""

from dataclasses import replace

from bot.crowd.events import Pause, Pin, Reset, Resume, Retune
from bot.show.feeds import Feed
from bot.show.fight_process import FightProcess
from bot.show.show import Show
from overlays.snapshot import Side


class Desk:
    """Implements `overlays.controls.Controls`."""

    def __init__(self, show: Show, feed: Feed, fight: FightProcess) -> None:
        self._show, self._feed, self._fight = show, feed, fight

    def pause(self) -> None:
        self._show.count(Pause(self._show.time))

    def pin(self, side: Side, percent: int) -> None:
        self._show.count(Pin(self._show.time, side, percent))

    def resume(self) -> None:
        self._show.count(Resume(self._show.time))

    def reset(self) -> None:
        self._show.count(Reset(self._show.time))

    def tune(self, *, window: float, quorum: int, gain: float) -> None:
        tuning = replace(self._show.crowd.tuning, window=window, quorum=quorum, gain=gain)
        self._show.count(Retune(self._show.time, tuning))

    def choose_opponent(self, player: str) -> None:
        if player not in self._show.cast.opponents:
            raise ValueError(f"Choose one of {', '.join(self._show.cast.opponents)}.")
        self._show.cast = replace(self._show.cast, opponent=player)
        self._fight.choose_opponent(player)

    def choose_crowd(self, crowd: str) -> None:
        self._feed.choose_crowd(crowd)

    def say(self, text: str) -> None:
        self._feed.type_as_streamer(self._show, text)

    def hold_keys(self, keys: str) -> None:
        self._fight.hold_keys(keys)
