"""A night's report, from its journal."""

from dataclasses import replace
from pathlib import Path

from bot.records.journal.lines import read_journal
from bot.records.journal.summing_up import read_reigns, read_summary, read_turnout
from bot.records.names.replays import banned_in
from bot.records.standings.reading import read_gate, standings_of
from common.leaderboard import Holder
from overlays.reports.document import Html, clock
from overlays.reports.show_page import show_page

_LISTED = 10


def report_page(journal: Path) -> Html:
    summary = read_summary(journal)
    gate = replace(read_gate(), also_banned=banned_in(read_journal(journal)))
    standings = [each.as_shown() for each in standings_of(journal, gate, _LISTED)]
    holders = [
        Holder(gate.shown(viewer) or "A viewer", "Earlier" if took is None else clock(took), defences)
        for viewer, took, defences in read_reigns(journal)
    ]
    return show_page(summary, read_turnout(journal, gate.shown), standings, holders)
