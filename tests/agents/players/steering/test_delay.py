import pytest

from agents.engine.commands import keys_for
from agents.engine.constants import UNSEEN_FRAMES, Action, Key
from agents.engine.frame import new_timeline, play_frame
from agents.engine.views import describe_fight
from agents.games.game import load_setup
from agents.plan import Entrant
from agents.players.steering import delay
from agents.players.steering.delay import Present, guess_present, note_own_keys
from agents.players.steering.opponent_model import OpponentModel
from common.model import P2
from tests.agents.plans import one_steered

# When it is interpreted, the generator warns that it wraps round.
pytestmark = pytest.mark.filterwarnings("ignore:overflow")

UPPERCUT = keys_for(Action.STAND_F_D_DFA, front=True)


@pytest.fixture
def matchup():
    plan = one_steered(agent=Entrant("showman"), opponent=Entrant("random"))
    return load_setup(plan, rules="7.1", folder=None, usual_character="KESTREL").matchup


def guess_after(keys, matchup, *, skipped=()):
    """P1 types the keys against an idle opponent. Returns the true present, and the first guess at it."""
    timeline, present, opponent = new_timeline(matchup), Present.zeros(), OpponentModel.zeros()
    timeline.fights[-1].p1.energy = 100
    opponent.side = P2
    for frame, held in enumerate(keys):
        play_frame(timeline, frame, int(held), 0)
        if frame not in skipped:
            note_own_keys(present, frame, held)
    fights = timeline.fights
    guess_present(present, fights[(frame - UNSEEN_FRAMES) % len(fights)], matchup, opponent)
    return [
        describe_fight(fight, matchup)["players"][0]
        for fight in (fights[frame % len(fights)], present.guesses[0])
    ]


@pytest.fixture(autouse=True)
def idle_opponent(monkeypatch):
    monkeypatch.setattr(delay, "imitate", lambda *_: None)


@pytest.mark.parametrize("frames_since", [0, 5, 12, 13])
def test_a_guess_replays_the_agents_own_keys_even_when_a_gesture_began_before_the_seen_frame(
    matchup, frames_since
):
    truth, guess = guess_after([0] * 70 + [*UPPERCUT] + [0] * frames_since, matchup)
    assert truth["action"] == "STAND_F_D_DFA"
    assert guess == truth


def test_keys_count_as_held_through_skipped_frames(matchup):
    truth, guess = guess_after([0] * 30 + [Key.R] * 10, matchup, skipped=range(30, 39))
    assert truth["action"] == "FORWARD_WALK"
    assert guess == truth
