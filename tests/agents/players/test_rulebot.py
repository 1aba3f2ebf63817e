from dataclasses import replace
from functools import partial

import pytest

from agents.match import Match
from agents.plan import Entrant
from agents.players.roster import ROSTER
from agents.players.rulebot import LEVELS, RuleBot
from common.model import lead_of
from tests.agents.plans import one_steered


def leads(agent, opponent, rounds, f=0.0):
    found = []
    for side in (0, 1):
        with Match(one_steered(agent=Entrant(agent), opponent=Entrant(opponent), agent_side=side)) as match:
            found += [
                lead_of(match.play_round(number, lambda _: f).hp, side) for number in range(rounds // 2)
            ]
    return found


@pytest.mark.parametrize("level", [2, 3, 4, 5])
def test_each_level_beats_the_one_below(level):
    assert sum(lead > 0 for lead in leads(f"rulebot-{level}", f"rulebot-{level - 1}", 10)) >= 7


@pytest.mark.parametrize("dial", list(vars(LEVELS[0])))
def test_every_dial_changes_the_fight(dial, monkeypatch):
    monkeypatch.setitem(
        ROSTER, "turned", partial(RuleBot, replace(LEVELS[4], **{dial: getattr(LEVELS[0], dial)}))
    )
    assert leads("turned", "rulebot-3", 2) != leads("rulebot-5", "rulebot-3", 2)


def test_a_rulebot_ignores_f():
    assert leads("rulebot-3", "random", 2, f=-1) == leads("rulebot-3", "random", 2, f=1)
