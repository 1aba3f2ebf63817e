"""The day's quota: how much of it is spent, how long the rest lasts, and how often that allows a call.

Google does not tell a key what it has left, so this is an estimate. Only YouTube's refusal stops the reading.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from common.stored_files import NewerFormatError, is_format, make_folder, replace_file, user_folder

FORMAT = "crowdfight-youtube-quota/1"
SEARCHES_A_DAY = 100
_PACIFIC = ZoneInfo("America/Los_Angeles")  # where Google's day begins


@dataclass(frozen=True)
class Budget:
    units: int  # a day
    cost: int  # of one call for chat
    hours: float | None  # that the units must last


class Spent(BaseModel):
    day: str
    units: int = 0
    searches: int = 0


def day_of(now: float) -> str:
    return datetime.fromtimestamp(now, _PACIFIC).date().isoformat()


def seconds_to_reset(now: float) -> float:
    tomorrow = datetime.fromtimestamp(now, _PACIFIC).date() + timedelta(days=1)
    return datetime.combine(tomorrow, time(), _PACIFIC).timestamp() - now


class Quota:
    """Times are seconds since 1970. The count is kept in a file, which restarts and other copies share."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._path = user_folder() / "youtube-quota.json"
        self._spent = Spent(day="")

    def spent(self, now: float) -> Spent:
        return self._spent if self._spent.day == day_of(now) else Spent(day=day_of(now))

    def spend(self, now: float, *, units: int = 0, searches: int = 0) -> None:
        """It waits for the disk. If that fails, the count goes on in memory."""
        may_write = self._load(now)
        spent = self.spent(now)
        self._spent = Spent(day=spent.day, units=spent.units + units, searches=spent.searches + searches)
        if may_write:
            with suppress(OSError):
                make_folder(self._path.parent)
                replace_file(self._path, json.dumps({"format": FORMAT, **dict(self._spent)}).encode())

    def affordable_gap(self, now: float, began: float) -> float:
        """The seconds between calls at which the units last for the budget's hours, or until their reset."""
        to_last = min(began + 3600 * (self.budget.hours or 0) - now, seconds_to_reset(now))
        return to_last / max(self._calls_left(now), 1)

    def hours_left(self, now: float, gap: float) -> float:
        """With a call every `gap` seconds. What lasts until the reset is followed by a new day's."""
        seconds, to_reset = self._calls_left(now) * gap, seconds_to_reset(now)
        return (
            seconds if seconds < to_reset else to_reset + self.budget.units / self.budget.cost * gap
        ) / 3600

    def _calls_left(self, now: float) -> float:
        return max(self.budget.units - self.spent(now).units, 0) / self.budget.cost

    def _load(self, now: float) -> bool:
        """False for a newer release's file, which is left alone."""
        try:
            found = json.loads(self._path.read_bytes())
            stored = Spent.model_validate(found) if is_format(found["format"], FORMAT, self._path) else None
        except NewerFormatError:
            return False
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return True
        if stored and stored.day == day_of(now) and stored.units >= self.spent(now).units:
            self._spent = stored
        return True
