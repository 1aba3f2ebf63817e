"""Reads a journal, also while it is being written or after a crash."""

import logging
from collections.abc import Iterator
from pathlib import Path

from bot.journal import lines
from bot.journal.entries import Entry
from common.textfiles import TextFile, open_text

_log = logging.getLogger(__name__)


def read_journal(path: Path, *, votes: bool = True) -> Iterator[Entry]:
    """The entries in order. A crash may cut the last line off; any other damaged line gets a warning."""
    damaged: list[int] = []
    number = 0
    with open_text(path) as file:
        for number, line in numbered_lines(file):
            if not votes and lines.is_vote(line):
                continue
            if entry := lines.decode(line):
                yield entry
            else:
                damaged.append(number)
    if damaged and damaged[0] != number:
        _log.warning("%s: skipped %d damaged lines. The first is line %d.", path, len(damaged), damaged[0])


def numbered_lines(file: TextFile) -> Iterator[tuple[int, str]]:
    """The lines that should each hold an entry."""
    lines.check_format(file.head, file.path)
    for number, line in enumerate(file.lines(), start=1):
        if line.strip() and not lines.is_journal(line):
            yield number, line
