import pytest

from agents.engine.state import Matchup, new_fight
from agents.players.showman.openings import may_throw
from agents.players.steering.aim import Aim, note_blows, start_aim, take_aim
from common.model import P1


def aim_at(target, *, hp, start_hp=400, opp_start_hp=None, frame=600, coin=1, aim=None, gap=100):
    matchup = Matchup.zeros()
    matchup.start_hps, matchup.round_frames = (start_hp, opp_start_hp or start_hp), 5940
    seen = new_fight(matchup)
    seen.frame = frame
    seen.p1.hp, seen.p2.hp = hp
    if aim is None:
        aim = Aim.zeros()
        start_aim(aim, matchup, P1, 0)
        aim.coin, aim.frame = coin, frame
    note_blows(aim, seen, matchup, P1)
    take_aim(aim, float(target), float(hp[0] - hp[1]), gap, seen, matchup, P1)
    return aim


@pytest.mark.parametrize(
    ("target", "coin", "aimed"), [(12, -1, 25), (-12, 1, -25), (120, 1, 120), (0, 1, 25), (0, -1, -25)]
)
def test_near_a_rounds_end_a_small_lead_is_widened_for_the_favoured_side_or_the_coins(target, coin, aimed):
    assert aim_at(target, hp=(300, 300), coin=coin).target == target
    assert aim_at(target, hp=(40, 40), coin=coin).target == aimed
    assert aim_at(target, hp=(300, 300), coin=coin, frame=5800).target == aimed


def test_time_mode_keeps_to_the_target_until_the_end():
    assert aim_at(0, hp=(-200, -200), start_hp=0, frame=5900).target == 0


def test_appetite_follows_a_pace_that_the_starting_hp_sets():
    appetites = [aim_at(0, hp=(start - 60, start - 60), start_hp=start).appetite for start in (200, 400, 800)]
    assert 0 == appetites[0] < appetites[1] < appetites[2]


@pytest.mark.parametrize("own", [320, 480])
def test_the_pace_and_the_knock_out_go_by_the_opponents_bar_alone(own):
    even = aim_at(30, hp=(300, 340))
    uneven = aim_at(30, hp=(300, 340), start_hp=own, opp_start_hp=400)
    assert 0 < uneven.appetite == even.appetite < 4
    assert aim_at(30, hp=(own, 400), start_hp=own, opp_start_hp=400, frame=0).due_hp == 400


@pytest.mark.parametrize(("lead", "lean"), [(-10, 2), (10, -2), (0, 0), (-100, 0)])
def test_it_leans_against_a_steady_miss_but_not_while_on_its_way(lead, lean):
    aim = aim_at(0, hp=(300 + lead, 300))
    assert aim_at(0, hp=(300 + lead, 300), frame=720, aim=aim).target == lean


def test_an_attack_that_would_overshoot_the_target_is_held_back_unless_it_wins_the_round():
    assert [may_throw(aim_at(40, hp=(340, 300)), damage) for damage in (0, 5, 20)] == [True, True, False]
    assert may_throw(aim_at(40, hp=(55, 15)), 20)
    assert not may_throw(aim_at(-12, hp=(5, 20)), 20)


def test_a_fighter_that_is_meant_to_win_raises_its_target_when_nothing_has_happened_for_seconds():
    aim = aim_at(120, hp=(400, 280))
    targets = [aim_at(120, hp=(400, 280), frame=600 + 60 * seconds, aim=aim).target for seconds in (3, 8)]
    assert targets[0] == 120
    assert 130 < targets[1] < 145


@pytest.mark.parametrize(("target", "start_hp"), [(0, 400), (-60, 400), (60, 0)])
def test_no_other_fighter_does(target, start_hp):
    hp = (start_hp, start_hp - target) if target > 0 else (start_hp + target, start_hp)
    aim = aim_at(target, hp=hp, start_hp=start_hp)
    assert aim_at(target, hp=hp, start_hp=start_hp, frame=3000, aim=aim).target == target


@pytest.mark.parametrize(
    ("target", "lead", "gap", "holds_fire"),
    [
        (-120, 0, 100, True),
        (-120, 0, 300, False),
        (-120, 20, 300, True),
        (-120, -40, 100, False),
        (0, 20, 100, False),
    ],
)
def test_told_to_lose_it_risks_no_blow_that_a_passive_opponent_could_not_take_back(
    target, lead, gap, holds_fire
):
    hp = (400 + min(lead, 0), 400 - max(lead, 0))
    assert aim_at(target, hp=hp, gap=gap).holds_fire == holds_fire
