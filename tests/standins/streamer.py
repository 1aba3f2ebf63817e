"""A live show of the kind `yourself`, with no real time. The person and the viewers are simulated."""

import math
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

from agents.match import Match
from bot.crowd.events import Vote
from bot.settings.choices import Choices
from bot.show.config import ShowConfig
from bot.show.events import RoundStarted
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from tests.bot.show.shows import flags
from tests.standins.audience import Audience
from tests.standins.people import PARTNERS


class ThreeViewers(Audience):
    """In each round they all vote once for that round's team, if it has one, on seeing it begin."""

    def __init__(self, teams, tuning):
        super().__init__()
        self._teams, self.tuning = iter(teams), tuning

    def listen(self, event):
        if isinstance(event, RoundStarted) and (team := next(self._teams)):
            self.typed.extend(Vote(event.time + self.delay, viewer, "", team) for viewer in "abc")


def night_of(partner, teams, **settings):
    """The show, once it has played a round for each of `teams`. The stand-in throws no ultimate."""
    choices = Choices(flags(show="yourself", rounds=len(teams), **settings))
    options = ShowOptions.of(choices, speed=math.inf)
    audience = ThreeViewers(teams, options.tuning)
    audience.join(show := Show(ShowConfig("live", "", options, replay=audience)))
    usual = Match._new_player

    def new_player(match, number, side, ultimates):
        if match.plan.entrants[side].is_ours:
            return usual(match, number, side, ultimates)
        seed = Random(f"{match.plan.seed} {number}").getrandbits(63)
        return PARTNERS[partner](SimpleNamespace(side=side, matchup=match.setup.matchup, seed=seed))

    # The check would refuse a person who has no keyboard.
    with patch.object(Match, "_new_player", new_player), patch("agents.match.check_players"):
        FastForward(show, lambda _: None).run()
    return show
