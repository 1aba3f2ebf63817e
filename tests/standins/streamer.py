"""A live show of the kind `yourself`, with no real time. The person and the viewers are simulated."""

import math
from collections import Counter
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from agents.match import Match
from bot.crowd.events import Vote
from bot.settings.choices import Choices
from bot.show.config import ShowConfig
from bot.show.events import RoundStarted, UltimateThrown
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from common.model import Second
from tests.bot.show.shows import flags
from tests.standins.audience import Audience
from tests.standins.people import PARTNERS, Spammer


class OneMove(Spammer):
    """Keeps its move for the whole night, where a spammer takes another in each round."""

    def __init__(self, seat):
        super().__init__(seat)
        self.move = self.MOVES[seat.night % len(self.MOVES)]


PEOPLE = PARTNERS | {"one-move": OneMove}


class ThreeViewers(Audience):
    """In each round they all vote once for that round's team, if it has one, on seeing it begin.

    Beside them, `hecklers` more viewers jeer every 5 s.
    """

    def __init__(self, teams, tuning, hecklers):
        super().__init__()
        self._teams, self.tuning, self._hecklers = iter(teams), tuning, hecklers
        self.ultimate_damage = Counter()  # by the round's number

    def listen(self, event):
        if isinstance(event, RoundStarted) and (team := next(self._teams)):
            self.typed.extend(Vote(event.time + self.delay, viewer, "", team) for viewer in "abc")
        elif isinstance(event, UltimateThrown):
            self.ultimate_damage[self.show.board.number] += event.damage
        elif isinstance(event, Second) and event.fighting and event.time % 5 == 0:
            self.typed.extend(
                Vote(event.time + self.delay, str(n), "", "jeer") for n in range(self._hecklers)
            )


def night_of(partner, teams, hecklers=0, **settings):
    """The show, once it has played a round for each of `teams`. The stand-in throws no ultimate."""
    choices = Choices(flags(show="yourself", rounds=len(teams), **settings))
    options = ShowOptions.of(choices, speed=math.inf)
    audience = ThreeViewers(teams, options.tuning, hecklers)
    audience.join(show := Show(ShowConfig("live", "", options, replay=audience)))
    usual = Match._new_player

    def new_player(match, number, side, ultimates):
        if match.plan.entrants[side].is_ours:
            return usual(match, number, side, ultimates)
        seed = Random(f"{match.plan.seed} {number}").getrandbits(63)
        seat = SimpleNamespace(side=side, matchup=match.setup.matchup, seed=seed, night=match.plan.seed)
        return PEOPLE[partner](seat)

    # The check would refuse a person who has no keyboard.
    with patch.object(Match, "_new_player", new_player), patch("agents.match.check_players"):
        FastForward(show, lambda _: None).run()
    return show
