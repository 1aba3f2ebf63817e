"""What is kept of a log."""

from dataclasses import dataclass

from bot.crowd.events import CrowdEvent
from bot.crowd.requests import Backing, Order, QueueRequest
from bot.show.events import CallEvent, QueueEvent
from common.model import Tuning

LogEvent = CrowdEvent | Backing | Order | QueueRequest | CallEvent | QueueEvent


@dataclass(frozen=True)
class LogSummary:
    format: str
    messages: int
    viewers: int  # distinct senders
    duration: float  # seconds
    cheers: int  # messages that start with a cheer word, also those from bots and those delivered twice
    jeers: int
    skipped: int  # rows that could not be read; notices and blank lines are not among them


@dataclass(frozen=True)
class ChatLog:
    """`events` are in order, on a clock that starts with the first message, or a journal's show."""

    events: list[LogEvent]
    summary: LogSummary
    notes: list[str]  # what the user should be told: guesses, skipped rows, the want of votes
    tuning: Tuning | None = None  # a journal's
    began: float = 0  # what the log's own clock read at time 0, in seconds
    is_dated: bool = False
    delay: float = 0  # a journal's
    show: str = ""  # the kind with which a journal began

    @property
    def duration(self) -> float:
        return self.summary.duration
