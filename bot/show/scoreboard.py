"""The fight as viewers follow it: the round in play, who backs whom in it, and the rounds so far."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import islice

from bot.crowd.crowd import StandingVotes
from bot.crowd.events import CrowdEvent, Reset, Retraction, Retune, Vote
from bot.fight.messages import FramePlayed, RoundPlan
from common.model import TEAMS, Phase, PlayedRound, Role, RoundResult, Score, corner_of

_NAMED_BACKERS = 8


class Scoreboard:
    def __init__(self, first: RoundPlan, earlier: Sequence[PlayedRound]) -> None:
        self.played = list(earlier)
        self.score = reduce(Score.after, earlier, Score())
        self.phase: Phase = "waiting"
        self.number, self.corners = first.number, first.corners
        self.difficulty = first.fight.difficulty
        self._start_hp = first.fight.start_hp, first.fight.start_hp
        self.frame, self.hp = 0, self._start_hp
        self.frames = self.late_frames = 0  # in the whole show
        self.backers: list[Vote] = []  # the latest votes for the winner of the last round
        self._tally = StandingVotes()  # the round's votes, however old
        self._started = 0.0

    def count(self, event: CrowdEvent) -> None:
        match event:
            case Vote():
                self._tally.add(event)
            case Retraction():
                self._tally.retract(event)
                self.backers = [vote for vote in self.backers if not event.takes_back(vote)]
            case Reset():
                self._tally = StandingVotes()
            case Retune():
                self.give_cheers_to(event.tuning.backs)

    def give_cheers_to(self, role: Role) -> None:
        if corner_of(self.corners, "cheer").role != role:
            p1, p2 = self.corners
            self.corners = replace(p1, team=p2.team, word=p2.word), replace(p2, team=p1.team, word=p1.word)

    def start_round(self, time: float, plan: RoundPlan) -> None:
        self.phase, self.number, self.corners, self._started = "fight", plan.number, plan.corners, time
        self.difficulty = plan.fight.difficulty

    def follow(self, played: FramePlayed) -> None:
        self.frame, self.hp = played.frame, played.hp
        self.frames += 1
        self.late_frames += played.late_frames

    def abandon_round(self) -> None:
        """Its votes stand, for when it is played again."""
        self.phase, self.frame, self.hp = "waiting", 0, self._start_hp

    def end_round(self, time: float, result: RoundResult) -> PlayedRound:
        voters = {team: self._tally.count(team) for team in TEAMS}
        played = PlayedRound(
            number=self.number,
            start=self._started,
            time=time,
            corners=self.corners,
            result=result,
            voters=voters,
        )
        self.backers = []
        if winner := played.winner:
            for_winner = (vote for vote in self._tally.newest_first() if vote.team == winner.team)
            self.backers = list(islice(for_winner, min(_NAMED_BACKERS, voters[winner.team])))
        self.played.append(played)
        self.phase, self.hp, self.score = "break", result.hp, self.score.after(played)
        self._tally = StandingVotes()  # votes in the break belong to the next round
        return played
