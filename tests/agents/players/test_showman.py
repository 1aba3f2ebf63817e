"""Whole rounds at a small budget. The figures themselves are measured by benchmarks/strength.py."""

from collections import Counter
from itertools import pairwise
from statistics import fmean, median

import pytest

from agents.engine.constants import Action
from agents.match import Match
from agents.plan import Budget, Entrant
from agents.players.player import NO_KEYS
from agents.players.showman.player import Showman
from agents.players.showman.variety import is_passive
from agents.players.steering.search import PARAMS
from agents.tracking import Tracking
from common.model import P1, P2
from tests.agents.plans import one_steered
from tests.standins.people import PARTNERS

SMALL = Budget(playouts=150)


class Skipping(Showman):
    """Misses frames as in a busy real-time game, which holds the last keys meanwhile."""

    held = NO_KEYS

    def act(self, observation, f):
        if observation.frame % 3 and not 1000 < observation.frame < 1200:
            self.held = super().act(observation, f)
        return self.held


def open_match(opponent, *, agent="showman", budget=SMALL, character=None, **plan):
    opponent = Entrant(opponent, character, Budget(playouts=30))
    return Match(
        one_steered(agent=Entrant(agent, character, budget), opponent=opponent, **plan),
        guests=PARTNERS | {"skipping": Skipping},
    )


def track(match, f_at):
    tracking = Tracking(match.plan.agent_side)
    match.play_round(0, f_at, tracking.watch)
    return tracking


@pytest.mark.parametrize(
    ("f", "side", "rules"), [(-1, 0, "7.1"), (0, 1, "4.5"), (1, 1, "7.1"), (0.5, 0, "7.0")]
)
def test_it_reaches_the_target_lead(f, side, rules):
    tracking = track(open_match("mctsai", agent_side=side, rules=rules), lambda _: f)
    assert tracking.late_lead == pytest.approx(-120 * f, abs=25)


def test_it_follows_a_change_of_f():
    tracking = track(open_match("mctsai"), lambda frame: -0.5 if frame < 1800 else 0.5)
    assert max(tracking.leads[:1800]) > 50
    assert median(tracking.leads[-900:]) == pytest.approx(-60, abs=25)


def test_it_holds_the_target_far_more_closely_than_the_papers_agent():
    errors = [track(open_match("mctsai", agent=agent), lambda _: 0).error for agent in ("showman", "gbeai")]
    assert errors[0] < errors[1] / 1.5


def test_it_keeps_fighting_while_it_holds_the_target():
    actions = []
    result = open_match("random").play_round(
        0, lambda _: 0, lambda tick, f: actions.append(tick.shown.p1.action)
    )
    started = [now for before, now in pairwise(actions) if now != before]
    attacks = Counter(action for action in started if action >= Action.STAND_A)
    assert result.hp[P2] < -120
    assert fmean(map(is_passive, actions)) < 0.25
    assert max(attacks.values()) < 0.35 * attacks.total()


def test_it_does_not_beat_up_a_person_who_stands_still():
    assert 0 <= max(track(open_match("idle"), lambda _: 0).leads) <= 15


@pytest.mark.parametrize(("f", "winner"), [(-1 / 3, P1), (1 / 3, P2)])
def test_the_favoured_side_wins_by_knock_out(f, winner):
    match = open_match("rulebot-3", start_hp=150, round_frames=5940)
    results = [match.play_round(number, lambda _: f) for number in range(4)]
    assert sum(result.winner == winner and result.knockout for result in results) >= 3


def test_with_no_side_favoured_both_win_rounds():
    match = open_match("random", start_hp=80, round_frames=5940)
    winners = Counter(match.play_round(number, lambda _: 0).winner for number in range(12))
    assert min(winners[P1], winners[P2]) >= 2


def test_it_copes_with_skipped_frames():
    assert track(open_match("random", agent="skipping"), lambda _: -0.5).late_lead == pytest.approx(
        60, abs=15
    )


@pytest.mark.parametrize("character", ["ZEN", "GARNET", "LUD"])
def test_it_plays_the_games_own_characters(character, shared):
    match = open_match("random", character=character, characters=shared / "fightingice" / "characters")
    assert track(match, lambda _: -0.5).late_lead == pytest.approx(60, abs=20)


def test_it_stops_thinking_when_more_playouts_would_not_help():
    match = open_match("random", budget=Budget(think_ms=1e6), round_frames=120)
    track(match, lambda _: 0)
    assert match.effort.playouts == match.effort.decisions * PARAMS.enough_playouts > 0
