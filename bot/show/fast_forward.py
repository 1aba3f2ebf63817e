"""A show with no real time: its clock moves a frame whenever the fight, in this process, has played one."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress

from agents.engine.constants import FRAMES_PER_SECOND
from agents.traces.recording import RecordingFolder
from bot.fight.messages import BreakOff, FightEvent, FramePlayed, RoundOrder, ShowIsOver
from bot.fight.round_player import RoundPlayer
from bot.show.events import ShowEvent
from bot.show.show import Show
from common.errors import UserError
from common.model import Health


class FastForward:
    """For a replay. `on_second` is told how far it has come."""

    def __init__(self, show: Show, on_second: Callable[[float], None]) -> None:
        self._show, self._on_second = show, on_second
        self._ticks = 0  # whole frames, because a sum of sixtieths drifts
        self._orders: deque[RoundOrder] = deque()
        show.listeners.append(self._listen)

    def run(self) -> None:
        show, folder = self._show, self._show.options.settings.record
        show.note_health("chat", Health("ok"))
        record = RecordingFolder(folder).keep if folder else None
        player = RoundPlayer(
            f_at=lambda _: self._f(), orders=self._orders, report=self._follow, record=record
        )
        with closing(player), suppress(ShowIsOver):
            show.rounds.note_prepared(player.prepare(show.options.fights_to_prepare()))
            while show.rounds.has_rounds_left:
                if show.stages.current == "fight":
                    self._play_round(player)
                else:
                    self._f()
                    self._ticks += 1

    def _play_round(self, player: RoundPlayer) -> None:
        try:
            self._show.rounds.end_round(player.play(self._show.rounds.next_round()))
        except BreakOff:
            self._show.rounds.drop_round()
        except UserError as error:
            time.sleep(self._show.rounds.fail_round(error))

    def _f(self) -> float:
        now = self._ticks / FRAMES_PER_SECOND
        self._show.advance(now)
        if self._show.time < now:  # it stops at the end of the log
            raise ShowIsOver
        if self._ticks % FRAMES_PER_SECOND == 0:
            self._on_second(now)
        return self._show.steering()

    def _follow(self, event: FightEvent) -> None:
        self._show.rounds.follow(event)
        self._ticks += isinstance(event, FramePlayed)

    def _listen(self, event: ShowEvent) -> None:
        if isinstance(event, RoundOrder):
            self._orders.append(event)
