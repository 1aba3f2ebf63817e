"""What a show starts from. A rehearsal, a live show and a replay differ in where their votes come from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.chat.source import ChatSource
from bot.crowd.events import CrowdEvent
from bot.crowd.requests import Request
from bot.settings.show import USUAL_DELAY
from bot.show.challenger import Challenger
from bot.show.events import CallEvent, QueueEvent
from bot.show.options import ShowOptions
from common.model import ClockRead, ShowKind, Tuning


class Replayed(Protocol):
    duration: float
    clock: ClockRead
    tuning: Tuning  # at its start
    delay: float  # of the stream that its viewers saw
    is_journal: bool
    has_calls: bool  # of its own, with the hints and the rivals' moves
    has_rounds: bool  # of its own, with which the votes are cleared

    def until(self, time: float) -> Sequence[CrowdEvent | Request | CallEvent | QueueEvent]: ...


@dataclass(frozen=True)
class ShowConfig:
    kind: ShowKind
    channel: str  # or the replayed log's name; empty in a rehearsal
    options: ShowOptions  # as at the start
    sources: Sequence[ChatSource] = ()
    replay: Replayed | None = None
    challengers: dict[str, Challenger] = field(default_factory=dict)  # as earlier nights left them

    @property
    def tuning(self) -> Tuning:
        return self.replay.tuning if self.replay else self.options.tuning

    def delay(self, options: ShowOptions) -> float:
        usual = self.replay.delay if self.replay else USUAL_DELAY
        return usual if options.settings.delay is None else options.settings.delay

    def needs_air(self, options: ShowOptions) -> bool:
        """A be-right-back screen can be rehearsed off air."""
        is_asked = self.kind == "live" or options.choices.fixed_by("on_air_only")
        return options.settings.on_air_only and bool(is_asked)
