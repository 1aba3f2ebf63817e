from itertools import count

import pytest

from bot.chat.irc_lines import chat_event, parse_line
from bot.crowd.messages import ChatMessage, Removal, Support
from bot.show.show import Show
from common.errors import UserError
from tests.bot.show.shows import begin, command, config_of, state

IDS = count()
ONE_GIFT, HUNDRED = Support("gift"), Support("gift", 100, is_total=True)


def give(show, name, support, text="", **details):
    details = {"message_id": str(next(IDS))} | details
    show.hear("twitch", ChatMessage(name.lower(), name, text, support=support, **details))


def thanked(show, seconds=70):
    """Each as it was last shown."""
    shown = {}
    for _ in range(seconds):
        if thanks := state(show)["thanks"]:
            shown[thanks["number"]] = thanks["name"], thanks["kind"], thanks["amount"]
        show.advance(show.time + 1)
    return list(shown.values())


@pytest.mark.parametrize(
    "notices", [[HUNDRED, *[ONE_GIFT] * 100], [*[ONE_GIFT] * 40, HUNDRED, *[ONE_GIFT] * 60], [ONE_GIFT] * 100]
)
def test_a_gift_of_a_hundred_is_one_event_however_its_notices_come(notices):
    show = Show(config_of())
    for support in notices:
        give(show, "Ann", support)
    give(show, "Bo", ONE_GIFT)
    assert thanked(show) == [("Ann", "gift", 100), ("Bo", "gift", 1)]


def test_notices_that_trickle_in_after_the_thanks_bring_no_more_but_a_new_gift_does():
    show = Show(config_of())
    give(show, "Ann", HUNDRED)
    shown = []
    for _ in range(4):
        shown += thanked(show, 6)
        give(show, "Ann", ONE_GIFT)
    give(show, "Ann", Support("gift", 5, is_total=True))
    assert shown + thanked(show) == [("Ann", "gift", 100), ("Ann", "gift", 5)]


def test_separate_gifts_are_each_thanked_for_their_own_size():
    show, five = Show(config_of()), Support("gift", 5, is_total=True)
    for support in (five, five, *[ONE_GIFT] * 10):
        give(show, "Ann", support)
    shown = thanked(show, 9)
    give(show, "Ann", ONE_GIFT)
    assert [amount for *_, amount in shown + thanked(show)] == [5, 5, 1]


@pytest.mark.parametrize("gap", [1, 5, 12, 90])
@pytest.mark.parametrize("order", [1, -1])
def test_notices_that_name_one_gift_are_thanked_once_however_far_apart(gap, order):
    show, shown = Show(config_of()), []
    notices = [["submysterygift;msg-param-mass-gift-count=3"], ["subgift"] * 3]
    for kinds in notices[::order]:
        for kind in kinds:
            tags = f"id={next(IDS)};login=ash;msg-id={kind};msg-param-origin-id=77;user-id=13"
            show.hear("twitch", chat_event(parse_line(f"@{tags} :tmi.twitch.tv USERNOTICE #arena")))
        shown += thanked(show, gap)
    give(show, "Ash", Support("gift", gift_id="78"))
    assert shown[:1] + thanked(show)[-1:] == [("ash", "gift", 3), ("Ash", "gift", 1)]
    assert len(shown) == 1 + (gap == 1)  # so soon, it is still on screen


@pytest.mark.parametrize(
    ("sizes", "greeted"), [((800, 1), [800] * 20 + [1] * 20), ((1, 800), [1] * 2 + [800] * 20)]
)
def test_a_smaller_raid_waits_its_turn_and_a_bigger_one_does_not(sizes, greeted):
    show, shown = Show(config_of()), []
    for second in range(60):
        show.advance(second)
        if second in (0, 2):
            give(show, f"Raider{second}", Support("raid", sizes[second // 2]))
        shown += [raid["amount"]] if (raid := state(show)["raid"]) else []
    assert shown == greeted


def test_in_a_rush_the_smallest_go_unthanked():
    give(show := Show(config_of()), "Ann", HUNDRED)
    for number in range(30):
        give(show, f"V{number}", Support("bits", 1))
    shown = thanked(show)
    assert (shown[0], len(shown)) == (("Ann", "gift", 100), 15)


def test_money_changes_nothing_in_the_count_or_the_hype():
    states = []
    for support in (None, Support("bits", 10_000)):
        begin(show := Show(config_of(seed=1)))
        show.advance(20)
        give(show, "Ann", support, "!cheer")
        give(show, "Bo", support, "Cheer100")
        states.append(state(show))
    assert {key for key in states[0] if states[0][key] != states[1][key]} == {"thanks"}


def test_a_doubled_notice_and_a_partners_are_not_thanked_and_a_banned_giver_is_not_named():
    show = Show(config_of())
    for _ in range(2):
        give(show, "Ann", Support("subscription"), message_id="once")
    give(show, "Guest", Support("bits", 5), shared=True)
    show.hear("twitch", Removal(viewer="ann"))
    assert thanked(show) == [("", "subscription", 1)]


def test_a_raid_is_greeted_at_once_for_long_enough_to_learn_the_rules():
    show = Show(config_of())
    give(show, "Ann", Support("bits", 5))
    give(show, "Bo", Support("raid", 120))
    show.advance(19)
    assert (state(show)["raid"]["name"], state(show)["raid"]["amount"]) == ("Bo", 120)
    show.advance(21)
    assert state(show)["raid"] is None


@pytest.mark.parametrize(
    ("kind", "switch"),
    [
        ("raid", "no_raids"),
        ("subscription", "no_subscriptions"),
        ("gift", "no_subscriptions"),
        ("bits", "no_bits"),
    ],
)
def test_each_can_be_faked_in_a_rehearsal_alone_and_switched_off(kind, switch):
    command(show := Show(config_of("rehearsal")), "fake_support", kind=kind)
    assert (state(show)["raid"] or state(show)["thanks"])["kind"] == kind
    with pytest.raises(UserError, match="Only a rehearsal"):
        command(Show(config_of()), "fake_support", kind=kind)
    give(show := Show(config_of(**{switch: True})), "Ann", Support(kind), "!jeer")
    assert (state(show)["raid"], state(show)["thanks"], state(show)["jeers"]) == (None, None, 1)
