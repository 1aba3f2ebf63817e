"""What a show takes over from its journal when it is started again."""

import math
from dataclasses import dataclass, field, replace
from datetime import timedelta
from pathlib import Path

from bot.crowd.events import Pause, Pin, Resume, Retune
from bot.crowd.requests import HoldFight, NewScore, StartFight
from bot.records.journal.entries import Chosen, DatedSecond, Entry, Start
from bot.records.journal.lines import read_journal
from bot.records.journal.released import released_tuning
from bot.show.commands import NewSeason
from bot.show.events import CallOpened, QueueEvent
from common.errors import UserError
from common.model import PlayedRound

RESUME_WITHIN = timedelta(hours=1)


@dataclass
class Earlier:
    """The rounds so far, and the changes that moderators or the control page made in the last run."""

    time_shift: float = 0  # where the new run's time 0 falls on the journal's clock
    rounds: list[PlayedRound] = field(default_factory=list)  # since the last new score
    next_number: int = 1
    events: list[Entry] = field(default_factory=list)  # of the whole night, for the calls and the queue
    is_held: bool = False
    hold: Pause | Pin | None = None
    tonight: dict[str, str] = field(default_factory=dict)


def read_earlier(path: Path, start: Start) -> Earlier | None:
    """None unless this is the journal of the same show, and that stopped within the hour."""
    try:
        entries = list(read_journal(path, votes=False))
    except UserError:  # not ours, or a newer release's: leave it alone
        return None
    starts = [(place, entry) for place, entry in enumerate(entries) if isinstance(entry, Start)]
    if not starts or (starts[-1][1].source, starts[-1][1].channel) != (start.source, start.channel):
        return None
    last_dated = next(entry for entry in reversed(entries) if isinstance(entry, Start | DatedSecond))
    away = start.utc.timestamp() - last_dated.utc.timestamp()
    if abs(away) > RESUME_WITHIN.total_seconds():  # the clock may have been set back
        return None
    end = max(entry.time for entry in entries) + 2  # votes may follow the last second's entry by a second
    # A run that was stopped as it opened has nothing after its start, not even what it was to resume.
    runs = [(place, entry) for place, entry in starts if _is_followed(entries, place)]
    place, last_start = (runs or starts)[-1]
    scored_from = max((at for at, entry in enumerate(entries) if isinstance(entry, NewScore)), default=0)
    return replace(
        _changes(entries[place:], last_start),
        time_shift=math.ceil(max(last_dated.time + away, end) - start.time),
        rounds=[entry for entry in entries[scored_from:] if isinstance(entry, PlayedRound)],
        events=[
            entry for entry in entries if isinstance(entry, CallOpened | QueueEvent | PlayedRound | NewSeason)
        ],
        next_number=1 + max((entry.number for entry in entries if isinstance(entry, PlayedRound)), default=0),
    )


def _is_followed(entries: list[Entry], place: int) -> bool:
    return place + 1 < len(entries) and not isinstance(entries[place + 1], Start)


def _changes(entries: list[Entry], start: Start) -> Earlier:
    earlier, tuned = Earlier(), dict[str, str]()
    for entry in entries:
        match entry:
            case Pause() | Pin() | Resume():
                earlier.hold = None if isinstance(entry, Resume) else entry
            case HoldFight() | StartFight():
                earlier.is_held = isinstance(entry, HoldFight)
            case Chosen():
                earlier.tonight = entry.tonight
            case Retune() if not start.show:
                tuned = released_tuning(start.tuning, entry.tuning)
    return replace(earlier, tonight=earlier.tonight | tuned)
