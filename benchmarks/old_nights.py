"""What old journals add to `crowdfight standings`. The viewers and their votes are invented."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from bot.crowd.events import NewCount, Vote
from bot.records.journal.lines import HEADER, encode
from bot.show.events import RoundStarted
from tests.bot.records.journal.shows import CORNERS, ROUNDS, START
from tests.running_show import empty_home

_ROUND_SECONDS = 60


def _write_night(folder: Path, days_ago: int, votes: int) -> None:
    began, chance = datetime.now(UTC) - timedelta(days=days_ago), Random(days_ago)
    entries = [replace(START, utc=began)]
    for number in range(1, 41):
        start = number * _ROUND_SECONDS
        entries.append(RoundStarted(start, number, CORNERS))
        for _ in range(votes // 40):
            viewer = chance.randrange(50)
            entries.append(Vote(start, str(viewer), f"viewer{viewer}", "cheer", source="twitch"))
        entries += [replace(ROUNDS[0], number=number, time=start + 50), NewCount(start + 50)]
    path = folder / f"{began:%Y-%m-%d-%H%M%S}-live-streamer.jsonl"
    path.write_text("\n".join([HEADER, *map(encode, entries), ""]), encoding="utf-8")
    os.utime(path, (began.timestamp(),) * 2)


def _seconds() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "bot", "standings"], check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=300)
    parser.add_argument("--votes", type=int, default=2000, help="on each night")
    options, medians = parser.parse_args(), []
    for old_nights in (0, options.nights):
        with empty_home() as home:
            (folder := home / "journals").mkdir()
            for days_ago in (1, *range(31, 31 + old_nights)):
                _write_night(folder, days_ago, options.votes)
            first = _seconds()
            medians.append(statistics.median(_seconds() for _ in range(11)))
        print(f"{old_nights} old nights: {medians[-1]:.3f} s. Rebuilding the standings took {first:.1f} s.")
    print(f"That is {medians[1] / medians[0]:.2f} times as long.")


if __name__ == "__main__":
    main()
