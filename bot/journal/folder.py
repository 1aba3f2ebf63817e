"""The journals' folder, and which file in it a show writes to."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.folders import user_folder
from bot.journal.entries import RoundResult, Second, Start, add_to_score
from bot.journal.reader import read_journal
from common.errors import UserError
from overlays.snapshot import Score

CARRY_ON_WITHIN = timedelta(hours=1)


@dataclass(frozen=True)
class Claim:
    """A journal that no other copy of the program writes to. The system frees the lock after a crash."""

    path: Path
    lock: BaseFileLock
    score: Score = field(default_factory=Score)
    time_shift: float = 0  # where this show's time 0 falls on the journal's clock

    def release(self) -> None:
        self.lock.release()
        with suppress(OSError):
            Path(self.lock.lock_file).unlink()


def journals_folder() -> Path:
    return user_folder() / "journals"


def latest_journal() -> Path:
    journals = _newest_first("*.jsonl")
    if not journals:
        raise UserError(
            f"There is no journal in {journals_folder()} yet. Run a show first: `crowdfight demo`."
        )
    return journals[0]


def claim_journal(start: Start) -> Claim:
    """The journal of the same show if that stopped within the hour, else a new one."""
    journals_folder().mkdir(parents=True, exist_ok=True)
    show = "-".join(re.findall(r"\w+", f"{start.source} {start.channel[:40]}".lower(), re.ASCII))
    # A replay starts its log again, and must give the same result each time.
    if start.source != "replay":
        for path in _newest_first(f"*-{show}.jsonl"):
            if start.utc.timestamp() - path.stat().st_mtime > CARRY_ON_WITHIN.total_seconds():
                break
            if claim := _carry_on(path, start):
                return claim
    stamp = f"{start.utc.astimezone():%Y-%m-%d-%H%M%S}"
    names = (f"{stamp}{f'.{copy}' if copy > 1 else ''}-{show}.jsonl" for copy in count(1))
    return next(claim for name in names if (claim := _create(journals_folder() / name)))


def _newest_first(pattern: str) -> list[Path]:
    return sorted(
        journals_folder().glob(pattern), key=lambda path: (path.stat().st_mtime, path), reverse=True
    )


def _lock(path: Path) -> Claim | None:
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return Claim(path, lock)


def _create(path: Path) -> Claim | None:
    claim = _lock(path)
    if claim and path.exists():
        claim.release()
        return None
    return claim


def _carry_on(path: Path, start: Start) -> Claim | None:
    claim = _lock(path)
    if not claim:
        return None
    score, end, last_stamp, same_show = Score(), 0.0, None, False
    with suppress(UserError):  # not ours, or a newer release's: leave it alone
        for entry in read_journal(path, votes=False):
            end = max(end, entry.time)
            if isinstance(entry, Start):
                same_show = (entry.source, entry.channel) == (start.source, start.channel)
            if isinstance(entry, Start | Second):
                last_stamp = entry
            if isinstance(entry, RoundResult):
                score = add_to_score(score, entry)
    if same_show and last_stamp:
        away = start.utc.timestamp() - last_stamp.utc.timestamp()
        if abs(away) <= CARRY_ON_WITHIN.total_seconds():  # the clock may have been set back
            # Votes may follow the last second's entry by up to a second.
            return Claim(
                path, claim.lock, score, math.ceil(max(last_stamp.time + away, end + 2) - start.time)
            )
    claim.release()
    return None
