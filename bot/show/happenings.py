"""What has just happened in a show. Pages are told it, and so need not compare one state with the last."""

from collections import deque
from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.show.events import CallOpened, CountedDown, Exchange, Joined, RivalEntered, ShowEvent
from common.model import PlayedRound

_FRESH_SECONDS = 2  # a page that is slower than this has missed the moment
_MOST = 20


class Happening(NamedTuple):
    number: int  # it rises through the show, so a page takes each once
    time: float
    kind: str
    details: Mapping[str, Any]


class Happenings:
    def __init__(self) -> None:
        self._latest: deque[Happening] = deque(maxlen=_MOST)

    def listen(self, event: ShowEvent) -> None:
        match event:
            case PlayedRound():
                self._add(event.time, "round_over", knockout=event.result.knockout)
                if event.news:
                    self._add(event.time, event.news)
            case CountedDown():
                self._add(event.time, "countdown", seconds=event.seconds)
            case RivalEntered():
                self._add(event.time, "boss_enters")
            case CallOpened():
                self._add(event.time, "call_opened")
            case Exchange():
                self._add(event.time, "reveal")
            case Joined() if not any(each.kind == "joined" for each in self.fresh(event.time)):
                self._add(event.time, "joined")  # a raid's would push the others out

    def fresh(self, now: float) -> list[Happening]:
        return [each for each in self._latest if now - each.time < _FRESH_SECONDS]

    def _add(self, time: float, kind: str, **details: Any) -> None:
        self._latest.append(
            Happening(self._latest[-1].number + 1 if self._latest else 1, time, kind, details)
        )
