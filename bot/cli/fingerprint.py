"""`fingerprint`: the second paper's comparison of play styles."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from bot.cli.parser import Argument
from bot.settings.lab import FingerprintSettings
from bot.settings.output import JsonSettings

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
    from agents.lab.action_logs import read_action_logs
    from agents.lab.similarity import compare
    from bot.cli.console import progress
    from bot.cli.tables import print_table
    from overlays.reports import style_tables

    with progress("Reading"):
        comparison = compare(read_action_logs(files), split=settings.split, pair=settings.pair)
    for player, trigrams in zip(comparison.players, comparison.trigrams, strict=True):
        if not trigrams:
            _log.warning("%s never made three actions in a round, so all its similarities are 0.", player)

    figures = asdict(comparison)
    if settings.html:
        from overlays.reports.document import save_page
        from overlays.reports.style_page import style_page

        save_page(style_page(figures), settings.html)
    if output.json_:
        print(json.dumps(figures))
        return
    for title, columns, rows, text_columns in style_tables.all_tables(figures):
        print_table(title, columns, rows, text_columns=text_columns)
