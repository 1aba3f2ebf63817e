"""A night's report, from its journal alone."""

from collections import Counter
from contextlib import closing
from pathlib import Path

from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, NewCount, Reset, Retraction, Vote, Voter
from bot.journal.entries import Start
from bot.journal.lines import read_journal
from bot.journal.summing_up import read_summary, read_turnout
from bot.show.events import UltimateThrown
from bot.standings.points import Stance, award, note_stance
from bot.standings.store import Store
from common.leaderboard import Standing
from common.model import PlayedRound, Tuning
from overlays.reports.document import Html
from overlays.reports.show_page import show_page

_LISTED = 10


def report_page(journal: Path) -> Html:
    return show_page(read_summary(journal), read_turnout(journal), _standings(journal))


def _standings(journal: Path) -> list[Standing]:
    """Earned again as in the show, since the stored ones keep only the latest night apart."""
    crowd, stances, ultimates = Crowd(Tuning()), dict[Voter, Stance](), Counter[Voter]()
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
                    ultimates[entry.source, entry.viewer] += 1
                case PlayedRound():
                    votes = crowd.round_votes
                    store.add_round((award(entry, v, stances[v.voter], ultimates[v.voter]) for v in votes), 0)
            if isinstance(entry, Start | PlayedRound):  # the first release wrote no NewCount
                crowd = Crowd(Tuning())
                ultimates.clear()
            if isinstance(entry, Start | PlayedRound | NewCount | Reset):
                stances.clear()
        return [row.as_shown() for row in store.best(_LISTED)]
