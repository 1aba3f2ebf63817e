import pytest

from agents.engine.commands import keys_from_letters, letters_from_keys
from agents.engine.constants import Action
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS
from tests.agents.dojo import Dojo


def typed(*frames, energy=300):
    dojo = Dojo(energy=energy)
    for keys in frames:
        dojo.step(keys)
    return dojo.p1.action


@pytest.mark.parametrize("front", [True, False])
def test_every_ground_command_starts_its_action(front):
    for action in GROUND_ACTIONS:
        dojo = Dojo(energy=300, gap=300 if front else -200)
        dojo.step()
        assert dojo.p1.front == front
        dojo.perform(action)
        assert Action(dojo.p1.action) == Action(action)


def test_every_air_command_starts_its_action():
    for action in AIR_ACTIONS:
        dojo = Dojo(energy=300)
        dojo.step("U")
        dojo.step(frames=8)
        dojo.perform(action)
        assert Action(dojo.p1.action) == Action(action)


@pytest.mark.parametrize(
    ("frames", "action"),
    [
        (["AB"], Action.STAND_B),
        (["LR"], Action.STAND),
        (["RC"], Action.STAND),
        (["R", "R"], Action.FORWARD_WALK),
        (["R", *[""] * 28, "R"], Action.DASH),
        (["R", *[""] * 29, "R"], Action.FORWARD_WALK),
        (["D", "", "DR", "", "R", "", "A"], Action.STAND_D_DF_FA),
        (["R", "DR", "D", "DRA"], Action.STAND_F_D_DFA),
        (["R", "", "DR", "D", "DRA"], Action.CROUCH_FA),
        (["A"] * 40, Action.STAND),
    ],
)
def test_a_request_is_read_from_the_last_30_frames(frames, action):
    assert typed(*frames) == action


def test_a_request_that_cannot_be_paid_for_has_no_cheaper_fallback():
    assert typed("D", "DR", "RB", energy=0) == Action.STAND


def test_letters_and_keys_are_the_same_thing():
    assert all(keys_from_letters(letters_from_keys(keys)) == keys for keys in range(128))
