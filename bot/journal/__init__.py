"""The record of a show: enough to give its F again, to keep its score, and to report on it."""

from bot.journal.closing import closing_lines
from bot.journal.entries import Entry, Outage, RoundResult, RoundStart, Second, Start, add_to_score
from bot.journal.folder import journals_folder, latest_journal
from bot.journal.reader import read_journal
from bot.journal.writer import Journal

__all__ = [
    "Entry",
    "Journal",
    "Outage",
    "RoundResult",
    "RoundStart",
    "Second",
    "Start",
    "add_to_score",
    "closing_lines",
    "journals_folder",
    "latest_journal",
    "read_journal",
]
