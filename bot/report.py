"""A night's report, from its journal."""

import sqlite3
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, NewCount, Reset, Retraction, Vote, Voter
from bot.crowd.words import name_key
from bot.journal.entries import Start
from bot.journal.lines import read_journal
from bot.journal.summing_up import read_summary, read_turnout
from bot.show.events import UltimateThrown
from bot.standings.points import Stance, award, note_stance
from bot.standings.store import Store, standings_file
from common.errors import UserError
from common.leaderboard import Standing
from common.model import PlayedRound, Tuning
from overlays.reports.document import Html
from overlays.reports.show_page import show_page

_LISTED = 10


def report_page(journal: Path) -> Html:
    summary, turnout = read_summary(journal), read_turnout(journal)
    hidden = _hidden_names(summary.channel)
    regulars = [each for each in turnout.regulars if name_key(each.name) not in hidden]
    standings = [each for each in _standings(journal) if name_key(each.name) not in hidden]
    return show_page(summary, replace(turnout, regulars=regulars), standings)


def _hidden_names(channel: str) -> frozenset[str]:
    if standings_file().exists():
        with suppress(sqlite3.Error, UserError), closing(Store(standings_file(), channel)) as store:
            return store.hidden_names()
    return frozenset()


def _standings(journal: Path) -> list[Standing]:
    """Earned again as in the show, since the stored ones keep only the latest night apart."""
    crowd, stances, thrown = Crowd(Tuning()), dict[Voter, Stance](), list[UltimateThrown]()
    with closing(Store(None, "")) as store:
        for entry in read_journal(journal):
            if isinstance(entry, CrowdEvent):
                crowd.apply(entry)
            match entry:
                case Vote():
                    note_stance(stances, entry, crowd.round_votes)
                case Retraction(viewer=viewer, message_id="", source=source):
                    store.ban((source, viewer))
                case UltimateThrown():
                    thrown.append(entry)
                case PlayedRound():
                    votes = crowd.round_votes
                    ultimates = Counter(
                        (each.source, each.viewer) for each in thrown if each.time >= entry.start
                    )
                    store.add_round((award(entry, v, stances[v.voter], ultimates[v.voter]) for v in votes), 0)
            if isinstance(entry, Start | PlayedRound):  # the first release wrote no NewCount
                crowd = Crowd(entry.tuning if isinstance(entry, Start) else crowd.tuning)
                thrown.clear()
            if isinstance(entry, Start | PlayedRound | NewCount | Reset):
                stances.clear()
        return [row.as_shown() for row in store.best(_LISTED)]
