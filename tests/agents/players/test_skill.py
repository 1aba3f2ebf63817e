from itertools import groupby
from statistics import fmean
from types import SimpleNamespace

import pytest

from agents.engine.constants import Key
from agents.engine.state import Fight
from agents.players.player import Observation
from agents.players.skill import Impaired, Weakness, steered_by_skill, weakness_at
from common.errors import SettingsError
from common.model import P2
from tests.agents.players.sparring import SHOW, Sparred

SEAT = SimpleNamespace(side=P2, seed=1)


class Witness:
    """Presses A for five frames in every ten, and notes what it is told."""

    def __init__(self):
        self.told = []

    def act(self, observation, f):
        seen = observation.seen
        self.told.append(
            SimpleNamespace(own_x=seen.p2.x, x=seen.p1.x, hp=seen.p1.hp, free=observation.in_control, f=f)
        )
        return Key.R | (Key.A if observation.frame % 10 < 5 else 0)


def play(player, frames=2000, f=0):
    """Every number in the fight is the frame's, and the player can act from frame 100 on."""
    keys, seen = [], Fight.zeros()
    for frame in range(frames):
        seen.p1.x = seen.p2.x = seen.p1.hp = frame
        keys.append(player.act(Observation(frame, seen, frame >= 100), f))
    assert seen.p1.x == frames - 1
    return keys


def impaired(**weakness):
    witness = Witness()
    return witness, play(Impaired(witness, SEAT, lambda f: (Weakness(**weakness), f)))


def test_it_sees_the_other_fighter_late_but_knows_its_own_place_and_the_score():
    witness, _ = impaired(sees_late=12, starts_late=5)
    assert (witness.told[50].x, witness.told[50].own_x, witness.told[50].hp) == (38, 50, 50)
    assert [each.free for each in witness.told].index(True) == 105


def test_it_misjudges_the_distance_both_ways():
    errors = [each.x - frame for frame, each in enumerate(impaired(misjudges=20)[0].told)]
    assert min(errors) < -20 < 20 < max(errors)
    assert fmean(map(abs, errors)) == pytest.approx(16, abs=5)


def test_a_dropped_press_is_dropped_whole_and_directions_never_are():
    _, keys = impaired(drops=0.3)
    presses = [len(list(run)) for is_down, run in groupby(each & Key.A for each in keys) if is_down]
    assert set(presses) == {5}
    assert len(presses) == pytest.approx(140, abs=20)
    assert all(each & Key.R for each in keys)


def test_hesitating_it_still_moves_and_presses_only_its_share_of_buttons():
    _, keys = impaired(hesitates=0.75)
    assert sum(is_down for is_down, _ in groupby(bool(each & Key.A) for each in keys)) == pytest.approx(
        50, abs=3
    )
    assert all(each & Key.R for each in keys)
    assert weakness_at(1).hesitates == 0 < weakness_at(0).hesitates


@pytest.mark.parametrize("f", [-1, 0, 1])
def test_whatever_the_votes_it_tries_to_win(f):
    witness = Witness()
    play(steered_by_skill(witness, SEAT, 1), frames=50, f=f)
    assert all(each.f < -10 for each in witness.told)


@pytest.mark.parametrize("agent", ["natural", "showman"])
def test_votes_and_difficulty_both_move_the_result(agent):
    def lead(f, difficulty):
        rounds = (Sparred(agent, "rulebot-3", f, number=n, difficulty=difficulty, **SHOW) for n in range(4))
        return fmean(each.leads[-1] for each in rounds)

    assert lead(-1, 3) > lead(1, 3) + 100
    assert lead(0, 5) > lead(0, 1) + 100


def test_an_agent_that_never_tries_to_win_is_refused():
    with pytest.raises(SettingsError, match="tries to win"):
        Sparred("masochist", "random", 0, difficulty=3)
