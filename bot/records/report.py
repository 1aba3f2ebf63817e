"""A night's report, from its journal."""

from dataclasses import replace
from pathlib import Path

from bot.records.journal.lines import read_journal
from bot.records.journal.summing_up import read_summary, read_turnout
from bot.records.names.replays import banned_in
from bot.records.standings.reading import read_gate, standings_of
from overlays.reports.document import Html
from overlays.reports.show_page import show_page

_LISTED = 10


def report_page(journal: Path) -> Html:
    summary = read_summary(journal)
    gate = replace(read_gate(), also_banned=banned_in(read_journal(journal)))
    standings = [each.as_shown() for each in standings_of(journal, gate, _LISTED)]
    return show_page(summary, read_turnout(journal, gate.shown), standings)
