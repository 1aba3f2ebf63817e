"""`fingerprint`: the second paper's comparison of play styles."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from bot.cli.wiring import Argument
from bot.settings.general import JsonSettings
from bot.settings.lab import FingerprintSettings

_log = logging.getLogger(__name__)

FilesArgument = Annotated[
    list[Path],
    Argument("FILE...", "Recordings, the game's .json or .dat logs, or folders of them."),
]


def fingerprint(files: FilesArgument, settings: FingerprintSettings, output: JsonSettings) -> None:
    """Compare players' styles by their sequences of three actions.

    --html adds a page with the matrix and the paper's graphs.

    Example: crowdfight fingerprint rounds --html styles.html
    """
    from agents.lab.bouts import read_bouts
    from agents.lab.likeness import compare
    from bot.cli.columns import print_table
    from bot.cli.console import progress
    from overlays.reports import style_tables

    with progress("Reading"):
        likeness = compare(read_bouts(files), split=settings.split, pair=settings.pair)
    for player, trigrams in zip(likeness.players, likeness.trigrams, strict=True):
        if not trigrams:
            _log.warning("%s never made three actions in a round, so all its similarities are 0.", player)

    figures = asdict(likeness)
    if settings.html:
        from overlays.reports.document import save_page
        from overlays.reports.style_page import style_page

        save_page(style_page(figures), settings.html)
    if output.json:
        print(json.dumps(figures))
        return
    for title, columns, rows, text_columns in style_tables.all_tables(figures):
        print_table(title, columns, rows, text_columns=text_columns)
