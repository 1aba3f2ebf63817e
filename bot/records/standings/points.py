"""What a round earns a viewer. Pure.

Winning adds only a tenth, so no trick that swings a round, or that follows the majority, pays more than that.
"""

from collections import Counter
from typing import NamedTuple

from bot.crowd.crowd import Crowd
from bot.crowd.events import ByViewer, Call, CrowdEvent, NewCount, Reset, Retraction, Vote, Voter
from bot.crowd.standing import Standing
from bot.formats.calls import BEATEN_BY
from bot.records.journal.entries import Entry, Start
from bot.show.events import CallOpened, Exchange, UltimateThrown
from common.model import PlayedRound, Team, Tuning

_VOTING, _LOYAL, _LOYAL_WINNER = 10, 20, 22
_CALL, _RIGHT_CALL = 2, 10
_TYPING_SECONDS = 2


class Award(NamedTuple):
    vote: ByViewer
    points: int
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
        self._released: _ReleasedRule | None = None
        self._calls = _CallTally()

    def note(self, entry: Entry) -> None:
        self._calls.note(entry)
        if isinstance(entry, CrowdEvent):
            self._crowd.apply(entry)
        match entry:
            case Vote():
                self._note_stance(entry)
            case Retraction(forgets=True):
                self._stances.pop((entry.source, entry.viewer), None)
            case UltimateThrown() if self._released:
                self._released.ultimates.append(entry)
            case NewCount():
                self._earlier_stances, self._stances = self._stances, {}
            case Reset():
                self._stances = {}
            case Start():
                self._crowd, self._stances = Crowd(entry.tuning), {}
                self._released = None if entry.show else self._released or _ReleasedRule()

    def awards(self, played: PlayedRound) -> list[Award]:
        called = self._calls.awards() if played.is_called else []
        if played.floor or played.is_void:
            return called
        votes = self._crowd.votes_of(played.start, played.time)
        stances = self._stances if votes is self._crowd.round_votes else self._earlier_stances
        points_of, awards = self._released.points if self._released else _points, called
        for vote in votes:
            stance, won = stances[vote.voter], played.winner is not None and played.winner.team == vote.team
            awards.append(Award(vote, points_of(played, vote, stance, won), won, stance.since))
        if not self._crowd.tuning.per_round:  # the first release wrote no such line
            self.note(NewCount(played.time))
        return awards

    def _note_stance(self, vote: Vote) -> None:
        if (stance := self._stances.get(vote.voter)) is None or stance.team != vote.team:
            ours, theirs = self._crowd.round_votes.counts(vote.team)
            self._stances[vote.voter] = _Stance(vote.team, vote.time, ours <= theirs)


class _CallTally:
    """What calls earn in a fight that is broken off is paid with the next."""

    def __init__(self) -> None:
        self._standing = Standing[Call]()
        self._earned: dict[Voter, Award] = {}

    def note(self, entry: Entry) -> None:
        match entry:
            case CallOpened() | Reset():
                self._standing = Standing[Call]()
            case Call():
                self._standing.add(entry)
            case Retraction():
                self._standing.retract(entry)
                if entry.forgets:
                    self._earned.pop((entry.source, entry.viewer), None)
            case Exchange():
                for call in self._standing:
                    before = self._earned.get(call.voter, Award(call, 0, won=False, since=call.time))
                    is_right = call.move == BEATEN_BY[entry.move]
                    points = before.points + (_RIGHT_CALL if is_right else _CALL)
                    self._earned[call.voter] = Award(call, points, before.won or is_right, before.since)

    def awards(self) -> list[Award]:
        earned, self._earned = self._earned, {}
        return list(earned.values())


def _points(played: PlayedRound, vote: Vote, stance: _Stance, won: bool) -> int:
    """Loyal is whoever has stayed with the side that they took before they saw the round begin."""
    if stance.since > played.start + played.delay + _TYPING_SECONDS:
        return _VOTING
    return _LOYAL_WINNER if won else _LOYAL


class _ReleasedRule:
    """Older releases' rounds keep what they earned then, also when the standings are rebuilt."""

    def __init__(self) -> None:
        self.ultimates: list[UltimateThrown] = []
        self._streaks = Counter[Voter]()

    def points(self, played: PlayedRound, vote: Vote, stance: _Stance, won: bool) -> int:
        fired = sum(
            (its.source, its.viewer) == vote.voter and its.time >= played.start for its in self.ultimates
        )
        streak, self._streaks[vote.voter] = self._streaks[vote.voter], won * (self._streaks[vote.voter] + 1)
        earliness = min((played.time - stance.since) / max(played.time - played.start, 1), 1)
        is_underdog = stance.was_smaller or 2 * played.voters[vote.team] < sum(played.voters.values())
        return 10 + 25 * fired + won * ((10 + round(20 * earliness)) * (1 + is_underdog) + 5 * min(streak, 5))
