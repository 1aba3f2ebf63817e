"""The AI object that the game calls. It passes each call on to the fight loop, and waits for the keys."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any, NamedTuple

from py4j.java_gateway import set_field

from agents.engine.constants import Key
from agents.games.fightingice.frame_reports import FrameReport
from agents.games.fightingice.v4.frames import FrameReader
from common.errors import GameLostError, UserError
from common.model import RoundResult

_log = logging.getLogger(__name__)


class Call(NamedTuple):
    """The game wants one side's keys."""

    side: int
    delayed: FrameReport | None
    in_control: bool


class Exchange:
    """All that py4j's threads share with the fight loop."""

    def __init__(self) -> None:
        self.news: SimpleQueue[Call | RoundResult | UserError] = SimpleQueue()
        self.keys: tuple[SimpleQueue[int], ...] = (SimpleQueue(), SimpleQueue())  # one for each Call
        self.round_wanted = threading.Semaphore(0)
        self.closing = threading.Event()
        self.calls = 0

    def close(self) -> None:
        """From now on nothing waits for the fight loop."""
        self.closing.set()
        self.round_wanted.release()
        for keys in self.keys:
            keys.put(0)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.news.put(error)
        except Exception as error:
            _log.debug("The link to the game broke", exc_info=True)
            reason = ascii(str(error).strip().partition("\n")[0] or error)
            self.news.put(GameLostError(f"The link to FightingICE 4.5 broke ({reason}). Start it again."))


class PythonAi:
    """No method may raise: that would kill a thread of the game, and leave the rest hanging."""

    def __init__(
        self, gateway: Any, reader: FrameReader, exchange: Exchange, side: int, *, leads: bool
    ) -> None:
        """Of two such AIs, only the one that `leads` reports a round's end."""
        self._gateway, self._reader, self._exchange = gateway, reader, exchange
        self._side, self._leads = side, leads
        self._new_key = gateway.jvm.struct.Key
        self._java_keys = {0: self._new_key()}  # the game copies them, so each is made once
        self.is_dismissed = threading.Event()

    def initialize(self, game_data: Any, is_p1: bool) -> int:
        return 0

    def getInformation(self, frame_data: Any, in_control: bool, *undelayed: Any) -> None:
        self._exchange.calls += 1
        with self._exchange.reporting_errors():
            self._exchange.news.put(Call(self._side, self._reader.read(frame_data, self._side), in_control))
            for java_object in (frame_data, *undelayed):
                self._gateway.detach(java_object)

    def getScreenData(self, screen: Any) -> None:
        with self._exchange.reporting_errors():
            if screen is not None:
                self._gateway.detach(screen)  # it holds 1.8 MB

    def processing(self) -> None:
        """The fight loop is already at it."""

    def input(self) -> Any:
        with self._exchange.reporting_errors():
            if not self._exchange.closing.is_set():
                return self._java_key(self._exchange.keys[self._side].get())
        return self._java_keys[0]

    def roundEnd(self, p1_hp: int, p2_hp: int, frames: int) -> None:
        """This comes from the game's main thread, so waiting here holds back the next round."""
        if self._leads and not self._exchange.closing.is_set():
            self._exchange.news.put(RoundResult((p1_hp, p2_hp), frames, knockout=False))  # judged later
            self._exchange.round_wanted.acquire()

    def close(self) -> None:
        self.is_dismissed.set()
        self._exchange.news.put(
            GameLostError("FightingICE left the match, as it does on Esc. Start it again.")
        )

    def _java_key(self, keys: int) -> Any:
        if keys not in self._java_keys:
            self._java_keys[keys] = self._new_key()
            for key in Key:
                if keys & key:
                    set_field(self._java_keys[keys], key.name, True)
        return self._java_keys[keys]

    class Java:
        implements = ("aiinterface.AIInterface",)
