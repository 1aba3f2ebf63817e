"""What a round earns a viewer. How often they typed plays no part. Pure."""

from collections import Counter
from typing import NamedTuple

from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, NewCount, Reset, Retraction, Vote, Voter
from bot.records.journal.entries import Entry, Start
from bot.show.events import UltimateThrown
from common.model import PlayedRound, Team, Tuning

_TAKING_PART = 10
_BACKING_THE_WINNER = 10
_BACKING_EARLY = 20  # for a side taken before the round, and less and less until its end
_UNDERDOG = 2  # times the two above
_ULTIMATE = 25
STREAK, LONGEST_PAID_STREAK = 5, 5  # for each winner in a row that was backed before this one


class Award(NamedTuple):
    vote: Vote
    points: int  # but for a streak, which only the stored standings know
    won: bool
    since: float = 0  # the time at which they took their side


class _Stance(NamedTuple):
    """When a viewer took their side. A repeat does not renew it."""

    team: Team
    since: float
    was_smaller: bool


class Tally:
    """It is given a journal's entries in order."""

    def __init__(self) -> None:
        self._crowd = Crowd(Tuning())
        self._stances: dict[Voter, _Stance] = {}
        self._earlier_stances: dict[
            Voter, _Stance
        ] = {}  # of the count before, which may have steered a replay
        self._ultimates: list[UltimateThrown] = []

    def note(self, entry: Entry) -> None:
        if isinstance(entry, CrowdEvent):
            self._crowd.apply(entry)
        match entry:
            case Vote():
                self._note_stance(entry)
            case Retraction(forgets=True):
                voter = entry.source, entry.viewer
                self._stances.pop(voter, None)
                self._ultimates = [each for each in self._ultimates if (each.source, each.viewer) != voter]
            case UltimateThrown():
                self._ultimates.append(entry)
            case NewCount():
                self._earlier_stances, self._stances = self._stances, {}
            case Reset():
                self._stances = {}
            case Start():
                self._crowd, self._stances = Crowd(entry.tuning), {}

    def awards(self, played: PlayedRound) -> list[Award]:
        votes = self._crowd.votes_of(played.start, played.time)
        stances = self._stances if votes is self._crowd.round_votes else self._earlier_stances
        thrown = Counter((each.source, each.viewer) for each in self._ultimates if each.time >= played.start)
        awards = [_award(played, vote, stances[vote.voter], thrown[vote.voter]) for vote in votes]
        self._ultimates = []
        if not self._crowd.tuning.per_round:  # the first release wrote no such line
            self.note(NewCount(played.time))
        return awards

    def _note_stance(self, vote: Vote) -> None:
        if (stance := self._stances.get(vote.voter)) is None or stance.team != vote.team:
            votes = self._crowd.round_votes
            others = votes.count("jeer" if vote.team == "cheer" else "cheer")
            self._stances[vote.voter] = _Stance(vote.team, vote.time, votes.count(vote.team) <= others)


def _award(played: PlayedRound, vote: Vote, stance: _Stance, ultimates: int) -> Award:
    points = _TAKING_PART + _ULTIMATE * ultimates
    if not played.winner or played.winner.team != vote.team:
        return Award(vote, points, won=False)
    earliness = min((played.time - stance.since) / max(played.time - played.start, 1), 1)
    is_underdog = stance.was_smaller or 2 * played.voters[vote.team] < sum(played.voters.values())
    backing = (_BACKING_THE_WINNER + round(_BACKING_EARLY * earliness)) * (_UNDERDOG if is_underdog else 1)
    return Award(vote, points + backing, won=True, since=stance.since)
