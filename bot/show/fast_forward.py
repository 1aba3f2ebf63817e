"""A show with no real time: its clock moves a frame whenever the fight, in this process, has played one."""

import time
from collections.abc import Callable
from contextlib import closing, suppress

from agents.engine.constants import FRAMES_PER_SECOND
from agents.traces.recording import RecordingFolder
from bot.fight.messages import FightEvent, FramePlayed, ShowIsOver
from bot.fight.round_player import RoundPlayer
from bot.show.show import Show
from common.errors import UserError
from common.model import Health


class FastForward:
    """For a replay. `on_second` is told how far it has come."""

    def __init__(self, show: Show, on_second: Callable[[float], None]) -> None:
        self._show, self._on_second = show, on_second
        self._ticks = 0  # whole frames, because a sum of sixtieths drifts

    def run(self) -> None:
        show, folder = self._show, self._show.config.record
        show.note_health("chat", Health("ok"))
        record = RecordingFolder(folder).keep if folder else None
        player = RoundPlayer(f_at=lambda _: self._f(), report=self._follow, record=record)
        with closing(player), suppress(ShowIsOver):
            while plan := show.next_round():
                try:
                    result = player.play(plan)
                except UserError as error:
                    time.sleep(show.fail_round(error))
                    continue
                if break_seconds := show.end_round(result):
                    self._ticks += round(break_seconds * FRAMES_PER_SECOND)
                    self._f()

    def _f(self) -> float:
        now = self._ticks / FRAMES_PER_SECOND
        self._show.advance(now)
        if self._show.time < now:  # it stops at the end of the log
            raise ShowIsOver
        if self._ticks % FRAMES_PER_SECOND == 0:
            self._on_second(now)
        return self._show.f()

    def _follow(self, event: FightEvent) -> None:
        self._show.follow(event)
        self._ticks += isinstance(event, FramePlayed)
