"""Rounds at a small budget, against our players or the stand-ins for people."""

from agents.lab.tells import TellCounts
from agents.lab.watching import Moments
from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from tests.standins.people import PARTNERS

SHOW = {"start_hp": 400, "round_frames": 99 * 60}


class Sparred(Moments):
    """A round with the agent as P1."""

    def __init__(self, agent, opponent, f, *, number=0, character=None, guests=PARTNERS, **plan):
        super().__init__()
        entrants = (
            Entrant(agent, character, Budget(playouts=200)),
            Entrant(opponent, character, Budget(playouts=30)),
        )
        match = Match(FightPlan(entrants=entrants, **plan), guests=guests)
        self.result = match.play_round(number, lambda _: f, self.watch)
        self.leads = [own.hp - other.hp for own, other in zip(*self.sides, strict=True)]


def tells_of(rounds):
    counts = TellCounts()
    for each in rounds:
        counts.add_round(*each.sides)
    return counts.tells()
