from collections import Counter

import pytest

from agents.engine.character_files import load_character
from agents.engine.constants import Action
from agents.engine.state import Fight, Matchup, copy_fight
from agents.players.steering.opponent_model import OpponentModel, imitate, learn_habits
from common.model import P1
from tests.agents.dojo import Dojo

# When it is interpreted, the generator warns that it wraps round.
pytestmark = pytest.mark.filterwarnings("ignore:overflow")


@pytest.fixture
def matchup():
    matchup = Matchup.zeros()
    matchup.p1 = matchup.p2 = load_character("KESTREL")
    return matchup


def expected_moves(model, matchup, **arrangement):
    dojo, moves = Dojo(**arrangement), Counter()
    fight = Fight.zeros()
    for _ in range(100):
        copy_fight(dojo.fight, fight)
        model.frames_left = 0
        imitate(model, fight, matchup)
        moves[Action(fight.p1.action)] += 1
    return moves


def test_a_habit_seen_at_one_distance_is_expected_at_that_distance(matchup):
    model, dojo = OpponentModel.zeros(), Dojo(gap=400)
    model.side = P1
    for _ in range(200):
        dojo.step(p1="DL")
        learn_habits(model, dojo.fight, matchup)
    assert expected_moves(model, matchup, gap=400)[Action.CROUCH_GUARD] > 60
    assert expected_moves(model, matchup, gap=80)[Action.CROUCH_GUARD] < 15


def test_the_ultimate_is_feared_once_it_can_be_paid_for(matchup):
    model = OpponentModel.zeros()
    assert expected_moves(model, matchup, energy=0)[Action.STAND_D_DF_FC] == 0
    assert expected_moves(model, matchup, energy=300)[Action.STAND_D_DF_FC] > 5
