"""Keeping the game's `log` folder from filling the disk.

A log's name tells who played, so nothing has to be remembered, and a crash leaves nothing to put right.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from agents.games.fightingice.launch import OUR_NAME, PERSONS_NAME, LaunchOptions

_MOST_BYTES = 100_000_000  # about 700 rounds of a minute
_MOST_FILES = 3000  # 7.1 writes three a round, however short it is

# Only what the game writes unasked: a .json or a .wav was wanted by whoever started it.
_KINDS = ("replay/*Mode_*.dat", "point/*Mode_*.csv", "style/style_log_*.csv")
_PLAYED_BY_US = re.compile(
    rf"(?:TimeMode|HPMode|style_log)_(?:{OUR_NAME}1_.+|.+_{OUR_NAME}2)_\d{{4}}(?:[.-]\d\d){{5}}"
)


def prune_logs(launch: LaunchOptions) -> None:
    """Deletes the oldest logs of the rounds that crowdfight played without a person, and no others."""
    if not launch.installation:
        return
    total = 0
    for count, (_, size, file) in enumerate(sorted(_our_logs(launch.installation.folder), reverse=True)):
        if total >= _MOST_BYTES or count >= _MOST_FILES:
            with suppress(OSError):  # another crowdfight was quicker, or Windows holds the file open
                file.unlink()
        total += size


def _our_logs(game_folder: Path) -> Iterator[tuple[float, int, Path]]:
    """Each after its time and its size."""
    for kind in _KINDS:
        for file in (game_folder / "log").glob(kind):
            if _PLAYED_BY_US.fullmatch(file.stem) and f"_{PERSONS_NAME}_".lower() not in file.stem.lower():
                with suppress(OSError):
                    facts = file.stat()
                    yield facts.st_mtime, facts.st_size, file
