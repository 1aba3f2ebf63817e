"""What a round earns a viewer. How often they typed plays no part. Pure."""

from typing import NamedTuple

from bot.crowd.crowd import StandingVotes
from bot.crowd.events import Vote, Voter
from common.model import PlayedRound, Team

_TAKING_PART = 10
_BACKING_THE_WINNER = 10
_BACKING_EARLY = 20  # for a side taken before the round, and less and less until its end
_UNDERDOG = 2  # times the two above
_ULTIMATE = 25
STREAK, LONGEST_PAID_STREAK = 5, 5  # for each winner in a row that was backed before this one


class Stance(NamedTuple):
    """When a viewer took their side. A repeat does not renew it."""

    team: Team
    since: float
    was_smaller: bool


def note_stance(stances: dict[Voter, Stance], vote: Vote, votes: StandingVotes) -> None:
    """Once `votes` holds it."""
    if (stance := stances.get(vote.voter)) is None or stance.team != vote.team:
        others = votes.count("jeer" if vote.team == "cheer" else "cheer")
        stances[vote.voter] = Stance(vote.team, vote.time, votes.count(vote.team) <= others)


class Award(NamedTuple):
    voter: Voter
    name: str
    points: int  # but for a streak, which only the stored standings know
    won: bool


def award(played: PlayedRound, vote: Vote, stance: Stance, ultimates: int) -> Award:
    points = _TAKING_PART + _ULTIMATE * ultimates
    if not played.winner or played.winner.team != vote.team:
        return Award(vote.voter, vote.name, points, won=False)
    earliness = min((played.time - stance.since) / max(played.time - played.start, 1), 1)
    is_underdog = stance.was_smaller or 2 * played.voters[vote.team] < sum(played.voters.values())
    backing = (_BACKING_THE_WINNER + round(_BACKING_EARLY * earliness)) * (_UNDERDOG if is_underdog else 1)
    return Award(vote.voter, vote.name, points + backing, won=True)
