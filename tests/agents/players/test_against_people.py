"""The agents that follow F, against stand-ins for people who do not fight as the AIs do."""

from itertools import groupby

import pytest

from agents.lab.tells import ATTACKS
from common.model import P1, P2
from tests.agents.players.sparring import SHOW, Sparred, tells_of
from tests.standins.people import PARTNERS

pytestmark = pytest.mark.parametrize("agent", ["showman", "natural"])


@pytest.mark.parametrize("partner", [*PARTNERS, "rulebot-1"])
def test_told_to_lose_it_never_runs_away_with_the_round_and_loses_to_anyone_who_attacks(agent, partner):
    played = Sparred(agent, partner, 1, **SHOW)
    assert max(played.leads) <= 40
    assert played.result.winner == P2 or partner in ("idle", "blocker", "runner")


@pytest.mark.parametrize("partner", ["idle", "blocker", "runner", "spammer"])
def test_told_to_win_it_finishes_the_round_without_a_long_lull(agent, partner):
    played = Sparred(agent, partner, -1, **SHOW)
    assert (played.result.winner, played.result.knockout) == (P1, True)
    assert max(len(list(run)) for _, run in groupby(other.hp for other in played.sides[P2])) < 15 * 60


def test_against_an_idle_person_it_still_swings_and_misses(agent):
    played = Sparred(agent, "idle", 1, **SHOW)
    assert tells_of([played]).hits < 20
    assert sum(action in ATTACKS for action, _ in groupby(own.action for own in played.sides[P1])) > 15
    assert len({own.action for own in played.sides[P1]}) > 10
