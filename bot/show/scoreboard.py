"""The fight as viewers follow it: the round in play or about to begin, its ultimates, and its result."""

from dataclasses import dataclass, replace
from itertools import islice

from agents.engine.constants import FRAMES_PER_SECOND
from agents.plan import HUMAN
from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, Retraction, Retune, Vote
from bot.crowd.hype import has_a_say
from bot.fight.messages import FramePlayed, RoundPlan
from bot.formats.contest import Contest
from bot.show.poll import Poll
from common.model import (
    TEAMS,
    Phase,
    PlayedRound,
    Role,
    RoundResult,
    Team,
    UltimateOutcome,
    Upset,
    corner_of,
    side_of,
)

_NAMED_BACKERS = 8
_LATE_SECONDS = 15
_AWAY_FRAMES = 30 * FRAMES_PER_SECOND


@dataclass
class Ultimate:
    side: int
    vote: Vote  # that filled the meter
    outcome: UltimateOutcome | None = None
    ended: float = 0  # the time of that


class Scoreboard:
    def __init__(self, crowd: Crowd, first: RoundPlan, contest: Contest) -> None:
        self._crowd = crowd
        self.frames = self.late_frames = 0  # in the whole show
        self.earlier_matches = contest.matches  # also those that were given up
        self.last_round: PlayedRound | None = None
        self.backers: list[Vote] = []  # the latest votes for its winner
        self.upset: Upset | None = None
        self._started = self._lead_changed = 0.0
        self._leader = 0  # of the round's votes: 1 for the cheers, and -1 for the jeers
        self.invited = first.corners  # those whom a vote backs now. After a match they are the next pair
        self.present(first, contest)

    def present(self, plan: RoundPlan, contest: Contest) -> None:
        """Shows the round that comes next."""
        self.phase: Phase = "waiting"
        self.number, self.corners, self.contest = plan.number, plan.corners, contest
        self.fight, self.has_hype = plan.fight, plan.has_hype
        self.frame, self.hp = 0, plan.fight.start_hps
        self.poll = Poll(plan.fight, plan.delay)
        self.ultimates: list[Ultimate] = []
        self.called_lead: int | None = None  # the agent's target, where calls set it
        self._person_moved: int | None = None  # the frame

    @property
    def has_person(self) -> bool:
        return any(corner.player == HUMAN for corner in self.corners)

    @property
    def is_person_away(self) -> bool:
        return self.has_person and (
            self._person_moved is None or self.frame - self._person_moved > _AWAY_FRAMES
        )

    @property
    def upset_by(self) -> Vote | None:
        """The vote whose ultimate turned the last round."""
        if self.upset != "ultimate" or not self.last_round:
            return None
        winners = (each for each in reversed(self.ultimates) if each.side == self.last_round.result.winner)
        return next((each.vote for each in winners if each.outcome and each.outcome.damage), None)

    @property
    def target_shift(self) -> int:
        """How far ultimates have moved the agent's target lead. It ends with the round."""
        return self.added_lead(self.fight.agent_side) if self.phase == "fight" else 0

    @property
    def lapsed_shift(self) -> int:
        """What ultimates have added to the agent's lead, though their side now has too few votes."""
        side = self.fight.agent_side
        return self._dealt(side, self.ultimates) - self.added_lead(side) if self.phase == "fight" else 0

    def added_lead(self, side: int) -> int:
        """What this round's ultimates have added to a side's lead."""
        return self._dealt(side, [each for each in self.ultimates if self.has_a_say(each.vote.team)])

    def has_a_say(self, team: Team) -> bool:
        return has_a_say(*self._crowd.round_votes.counts(team))

    def _dealt(self, side: int, ultimates: list[Ultimate]) -> int:
        outcomes = (each.outcome for each in ultimates if each.outcome)
        return sum(each.damage if each.side == side else -each.damage for each in outcomes)

    def count(self, event: CrowdEvent) -> None:
        """After the crowd has."""
        if isinstance(event, Retraction):
            self.backers = [vote for vote in self.backers if not event.takes_back(vote)]
            for ultimate in self.ultimates:
                if event.takes_back(ultimate.vote):
                    viewer = "" if event.forgets else ultimate.vote.viewer  # which the journal is yet to hear
                    ultimate.vote = replace(ultimate.vote, viewer=viewer, name="")
        elif isinstance(event, Retune):
            self.give_cheers_to(event.tuning.backs)
        cheers, jeers = map(self._crowd.round_votes.count, TEAMS)
        if (leader := (cheers > jeers) - (cheers < jeers)) != self._leader:
            self._leader, self._lead_changed = leader, event.time

    def give_cheers_to(self, role: Role) -> None:
        """A result's card keeps the sides that its round had."""
        if corner_of(self.invited, "cheer").role != role:
            p1, p2 = self.invited
            self.invited = replace(p1, team=p2.team, word=p2.word), replace(p2, team=p1.team, word=p1.word)
        if self.phase != "break":
            self.corners = self.invited

    def start_round(self, time: float) -> None:
        self.phase, self._started = "fight", time

    def follow(self, played: FramePlayed) -> None:
        self.frame, self.hp = played.frame, played.hp
        self.frames += 1
        self.late_frames += played.late_frames
        if played.person_moves:
            self._person_moved = played.frame

    def end_ultimate(self, time: float, outcome: UltimateOutcome) -> Ultimate:
        ultimate = next(each for each in reversed(self.ultimates) if each.side == outcome.side)
        ultimate.outcome, ultimate.ended = outcome, time
        return ultimate

    def end_round(self, time: float, result: RoundResult, *, is_void: bool) -> PlayedRound:
        votes = self._crowd.votes_of(self._started, time)
        played = PlayedRound(
            number=self.number,
            start=self._started,
            time=time,
            corners=self.corners,
            result=result,
            voters={team: votes.count(team) for team in TEAMS},
            contest=self.contest.key,
            delay=self.poll.delay,
            floor=self.contest.bout.floor,
            is_void=is_void,
        )
        self.backers, self.upset = [], self._upset_in(played)
        if winner := played.winner:
            for_winner = (vote for vote in votes.newest_first() if vote.team == winner.team)
            self.backers = list(islice(for_winner, min(_NAMED_BACKERS, played.voters[winner.team])))
        self.phase, self.hp = "break", result.hp
        self.contest = self.contest.after(played)
        self.last_round = replace(played, news=self.contest.format.card(self.contest.wins).get("news", ""))
        return self.last_round

    def _upset_in(self, played: PlayedRound) -> Upset | None:
        if not played.winner or self.fight.steers_skill or self.fight.is_coached:
            return None
        lead = 2 * played.voters[played.winner.team] - sum(played.voters.values())
        if lead <= 0 < self.added_lead(side_of(self.corners, played.winner.team)):
            return "ultimate"
        if lead < 0 and self._crowd.override:
            return "held"
        return "late" if lead < 0 and played.time - self._lead_changed < _LATE_SECONDS else None
