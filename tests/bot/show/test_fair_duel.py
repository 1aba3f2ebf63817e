"""What the lobby and the manual say of who wins, and of which votes count."""

import math

import pytest

from bot.fight.messages import AllowKnockOut, CallUltimate, FramePlayed
from bot.settings.choices import Choices
from bot.show.announcer import announce
from bot.show.config import ShowConfig
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from common.model import Override, RoundResult, UltimateOutcome
from tests.bot.show.shows import P1_WINS, begin, chat, config_of, flags, heard_by, order, play, state
from tests.bot.show.test_one_count import vote_until_full
from tests.standins.audience import LateViewers, Room


def played_before(audience, **settings):
    options = ShowOptions.of(Choices(flags(seed=1, playouts=150, **settings)), speed=math.inf)
    audience.join(show := Show(ShowConfig("replay", "", options, replay=audience)))
    FastForward(show, lambda _: None).run()
    return show.rounds.played


@pytest.mark.parametrize(
    ("ours", "theirs", "fires"), [(1, 0, True), (1, 1, True), (1, 2, False), (2, 3, True), (2, 4, False)]
)
def test_only_a_side_with_over_a_third_of_the_voters_gets_an_ultimate(ours, theirs, fires):
    begin(show := Show(config_of()))
    calls = heard_by(show, CallUltimate)
    chat(show, **{f"calm{each}": "!cheer" for each in range(theirs)})
    for second in range(5, 90, 5):
        show.advance(second)
        chat(show, **{f"keen{each}": "!jeer" for each in range(ours)})
    assert bool(calls) == fires


def test_an_ultimate_that_was_fired_in_an_empty_room_does_not_overturn_those_who_come_later():
    begin(show := Show(config_of()))
    vote_until_full(show, troll="!jeer")
    show.rounds.follow(UltimateOutcome(1, 75, landed=True))
    assert state(show)["target_lead"] == -40 - 75
    chat(show, ann="!cheer", bo="!cheer")
    assert (state(show)["target_lead"], -120 * show.steering() - 75) == pytest.approx((40, 40))


def test_the_bigger_side_beats_one_who_retypes_in_whole_fights():
    rounds = played_before(Room(1, jeers=1, calm=2, every=5, is_steady=True), rounds=3)
    assert [each.winner.team for each in rounds] == ["cheer"] * 3


@pytest.mark.parametrize(
    ("delay", "settings"), [(0, {}), (5, {"hp": 60}), (15, {"hp": 150}), (10, {"round_seconds": 14})]
)
def test_no_vote_that_the_screen_asks_for_is_lost_or_goes_to_another_fighter(delay, settings):
    viewers = LateViewers(delay, seed=1)
    played_before(viewers, **{"show": "tournament", "first_to": 1, "rounds": 4, "hp": 100} | settings)
    assert (viewers.invited > 50, viewers.wronged) == (True, 0)


def test_the_votes_close_after_a_final_push_and_the_knock_out_is_allowed_a_delay_later():
    begin(show := Show(config_of(delay=10)))
    allowed, seen = heard_by(show, AllowKnockOut), []
    for frame, hp in [(1200, 300), (1800, 200), (2400, 120), (2400 + 600, 40), (2400 + 720, 40)]:
        show.rounds.follow(FramePlayed(frame, (400, hp), 0, None))
        seen.append((state(show)["stage"]["final_push"], state(show)["stage"]["votes_open"], len(allowed)))
    assert seen == [
        (False, True, 0),
        (True, True, 0),
        (False, False, 0),
        (False, False, 0),
        (False, False, 1),
    ]


def test_under_the_cards_of_a_match_the_votes_are_for_the_next_pair():
    play(show := Show(config_of(show="tournament", first_to=1)))
    chat(show, ann="!jinx", bo="!jeer", cy="!nova")
    now = state(show)
    assert (now["cast"]["agent_name"], [each["name"] for each in now["voting"]["invited"]]) == (
        "Nova",
        ["Vesper", "Jinx"],
    )
    play(show)
    assert show.rounds.played[-1].voters == {"cheer": 0, "jeer": 2}


def test_no_vote_is_asked_for_under_a_pause_and_a_reset_asks_for_them_again():
    begin(show := Show(config_of()))
    chat(show, ann="!cheer")
    order(show, "reset")
    assert state(show)["stage"]["new_fighters"]
    order(show, "pause")
    assert not state(show)["stage"]["votes_open"]


def test_rounds_are_numbered_within_their_match_and_a_skipped_one_does_not_count():
    show, numbers = Show(config_of()), []
    for result in (P1_WINS, None, RoundResult((5, 5), 60, False), P1_WINS, P1_WINS):
        begin(show)
        numbers.append(state(show)["match"]["round"])
        show.rounds.end_round(result) if result else order(show, "skip") or show.rounds.drop_round()
    assert numbers == [1, 2, 2, 3, 1]


@pytest.mark.parametrize(
    ("words", "override", "answer"),
    [
        ("pin cheer", Override("cheer", 100), None),
        ("pin rook 40", Override("jeer", 40), None),
        ("pin cheer 150", None, "from 0 to 100"),
        ("pin zed 40", None, "needs a side"),
        ("pin", None, "needs a side"),
        ("puase", None, "The orders are"),
        ("resume", None, "nothing for that order"),
        ("start", None, "nothing for that order"),
    ],
)
def test_a_moderators_order_is_carried_out_or_answered(words, override, answer):
    begin(show := Show(config_of()))
    show.listeners.append(lambda event: announce(show, event))
    order(show, words)
    said = show.config.sources[0].said
    assert (show.crowd.override, [answer in each for each in said]) == (override, [True] * bool(answer))
