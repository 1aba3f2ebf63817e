"""The meter, the fight and the card count the same votes, and only an ultimate may overrule them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.crowd.messages import Removal
from bot.fight.messages import CallUltimate
from bot.show.show import Show
from common.model import UltimateOutcome, percentages
from tests.bot.show.shows import P1_WINS, P2_WINS, begin, chat, config_of, heard_by, order, state


@pytest.fixture
def show():
    begin(show := Show(config_of()))
    return show


def vote_until_full(show, **texts):
    calls = heard_by(show, CallUltimate)
    while not calls:
        assert show.time < 90
        show.advance(show.time + 5)
        chat(show, **texts)
    return calls


def test_a_vote_lasts_the_round_and_one_in_the_break_counts_for_the_next(show):
    chat(show, ann="!cheer", bo="!cheer", cy="!cheer")
    show.advance(90.5)
    assert (show.f(), state(show)["voting"]["window"]) == (-1, 91)
    show.rounds.end_round(P1_WINS)
    assert (show.f(), state(show)["verdict"]["cheers"], state(show)["voting"]["window"]) == (0, 3, 1)
    chat(show, ann="!jeer")
    begin(show)
    assert show.f() == 1 / 3


def test_the_time_rate_is_a_share_of_the_rounds_seconds():
    begin(show := Show(config_of(rate="time")))
    chat(show, ann="!cheer")
    assert state(show)["pf"] == 1
    show.advance(49.5)
    assert state(show)["pf"] == 1 / 50


@pytest.mark.parametrize(
    ("settings", "text", "f"),
    [
        ({}, "!NOVA!!", -1 / 3),
        ({}, "!rook go", 1 / 3),
        ({"side": 2}, "!rook", 1 / 3),
        ({"tournament": True}, "!jinx", 0),
        ({"opponent": "human", "opponent_name": "Big Ana"}, "!big ana", 1 / 3),
        ({"agent": "ghost:ana", "opponent": "eai"}, "!ana’s ghost", -1 / 3),
        ({"agent": "ghost:ana", "opponent": "human", "opponent_name": "Ana"}, "!ana", 0),
        ({"jeer_words": "!nova"}, "!nova", 1 / 3),
        ({"agent_name": "Fight"}, "!fight", 0),
    ],
)
def test_a_fighters_name_backs_that_fighter_if_it_can_mean_nothing_else(settings, text, f):
    chat(show := Show(config_of(**settings)), ann=text)
    assert show.f() == f


@given(st.integers(0, 5000), st.integers(0, 5000))
def test_percentages_add_up_and_hide_neither_a_lead_nor_a_minority(cheers, jeers):
    ours, theirs = percentages(cheers, jeers).values()
    assert ours + theirs == (100 if cheers + jeers else 0)
    assert (ours > theirs, ours > 0, theirs > 0) == (cheers > jeers, cheers > 0, jeers > 0)
    assert abs(ours - 100 * cheers / max(cheers + jeers, 1)) <= 1


def test_a_full_meter_fires_in_its_viewers_name_moves_the_target_and_is_credited_on_the_card(show):
    chat(show, ann="!cheer", bo="!cheer", di="!cheer", ed="!jeer")
    calls = vote_until_full(show, cy="!jeer")
    assert state(show)["hype"]["jeer"] == {"level": 1, "ultimate": "called", "by": "Cy"}
    show.advance(show.time + 5)
    chat(show, cy="!jeer")
    show.rounds.follow(UltimateOutcome(1, 75, landed=True))
    now = state(show)
    assert (calls, now["f"], now["target_lead"]) == (
        [CallUltimate(1)],
        pytest.approx(-1 / 5),
        pytest.approx(-51),
    )
    assert now["hype"]["jeer"] == {"level": 0, "ultimate": "landed", "by": "Cy"}
    show.rounds.end_round(P2_WINS)
    assert [state(show)["verdict"][key] for key in ("upset", "upset_by")] == ["ultimate", "Cy"]
    show.hear("twitch", Removal(viewer="cy"))
    assert "Cy" not in json.dumps(state(show))
    begin(show)
    assert state(show)["target_lead"] == 0


def test_an_ultimate_that_the_rounds_end_cuts_off_is_almost_ready_in_the_next(show):
    vote_until_full(show, ann="!cheer")
    show.rounds.end_round(P1_WINS)
    assert state(show)["hype"]["cheer"] == {"level": 0.9, "ultimate": None, "by": ""}


def test_no_hype_is_added_in_a_break_or_under_a_pin(show):
    order(show, "pin cheer 50")
    show.advance(20)
    chat(show, ann="!jeer")
    order(show, "resume")
    show.rounds.end_round(P1_WINS)
    chat(show, bo="!jeer")
    assert state(show)["hype"]["jeer"]["level"] == 0


@pytest.mark.parametrize(("wait", "pin", "upset"), [(5, False, "late"), (5, True, "held"), (20, False, None)])
def test_the_card_says_why_else_the_smaller_side_won(show, wait, pin, upset):
    if pin:
        order(show, "pin cheer 100")
    chat(show, ann="!jeer")
    show.advance(wait)
    show.rounds.end_round(P1_WINS)
    assert state(show)["verdict"]["upset"] == upset
