import pytest

from agents.engine.boxes import Box, half, overlap
from agents.engine.constants import MAX_ENERGY, Action
from tests.agents.dojo import Dojo

HIGH, OVERHEAD, LOW = Action.STAND_B, Action.STAND_FB, Action.CROUCH_B
BACK, DOWN_BACK = "R", "DR"  # for P2


def test_half_rounds_toward_zero():
    assert [half(number) for number in (-5, -4, -1, 0, 1, 5)] == [-2, -2, 0, 0, 0, 2]


def test_boxes_that_share_an_edge_overlap():
    assert overlap(Box(0, 10, 0, 10), Box(10, 20, 10, 20))
    assert not overlap(Box(0, 10, 0, 10), Box(11, 20, 0, 10))


def test_a_hit_takes_hp_gives_energy_and_knocks_back():
    dojo = Dojo(gap=90)
    move = dojo.move(HIGH)
    assert dojo.strike(HIGH) == Action.STAND_RECOV
    assert (dojo.p2.hp, dojo.p1.energy, dojo.p2.energy) == (-move.damage, move.hit_energy, move.give_energy)
    assert dojo.gap == 90 + move.impact_x


def test_an_attack_cannot_land_before_its_start_up():
    dojo = Dojo(gap=90)
    dojo.perform(HIGH)
    dojo.step(frames=dojo.move(HIGH).startup - 1)
    assert dojo.p2.hp == 0


@pytest.mark.parametrize(
    ("attack", "guard", "outcome"),
    [
        (HIGH, BACK, Action.STAND_GUARD_RECOV),
        (OVERHEAD, BACK, Action.STAND_GUARD_RECOV),
        (LOW, BACK, Action.STAND_RECOV),
        (HIGH, DOWN_BACK, Action.CROUCH_GUARD_RECOV),
        (OVERHEAD, DOWN_BACK, Action.CROUCH_RECOV),
        (LOW, DOWN_BACK, Action.CROUCH_GUARD_RECOV),
        (Action.THROW_A, BACK, Action.THROW_SUFFER),
        (Action.CROUCH_FB, "", Action.CHANGE_DOWN),
    ],
)
def test_a_guard_stops_only_its_own_heights(attack, guard, outcome):
    assert Dojo(gap=90, energy=50).strike(attack, p2=guard) == outcome


@pytest.mark.parametrize(("keys", "is_thrown"), [("", True), ("U", False)])
def test_a_throw_touches_a_fighter_who_has_just_jumped_but_does_nothing(keys, is_thrown):
    dojo = Dojo(gap=90, energy=50)
    dojo.perform(Action.THROW_A)
    dojo.step(frames=dojo.move(Action.THROW_A).startup - 1)
    dojo.step(p2=keys)
    assert (dojo.p1.hit_count, dojo.p2.action == Action.THROW_SUFFER, dojo.p2.hp < 0) == (1, *[is_thrown] * 2)


def test_guard_stun_guards_against_every_height():
    dojo = Dojo(gap=90)
    dojo.p2.action, dojo.p2.control, dojo.p2.remaining = Action.STAND_GUARD_RECOV, False, 60
    assert dojo.strike(LOW) == Action.STAND_GUARD_RECOV


def test_a_thrower_who_is_being_thrown_stays_so():
    dojo = Dojo(gap=90, energy=50)
    dojo.step("LA", "RA")
    dojo.step(frames=dojo.move(Action.THROW_A).startup)
    assert dojo.p2.action == Action.THROW_SUFFER


def test_a_combo_ends_after_30_frames_without_a_touch():
    dojo = Dojo(gap=90, rules_7_1=False)
    dojo.strike(HIGH)
    dojo.step(frames=30)
    assert dojo.p1.hit_count == 1
    dojo.step()
    assert dojo.p1.hit_count == 0


def test_two_attacks_on_one_frame_trade():
    dojo = Dojo(gap=90)
    dojo.step("B", "B")
    dojo.step(frames=dojo.move(HIGH).startup)
    assert dojo.p1.hp == dojo.p2.hp == -dojo.move(HIGH).damage


def test_the_fourth_touch_of_a_combo_earns_five_more():
    dojo = Dojo(gap=90)
    dojo.p1.hit_count = 3
    dojo.strike(HIGH)
    assert dojo.p2.hp == -dojo.move(HIGH).damage - 5


def test_a_fighter_who_is_down_cannot_be_hit():
    dojo = Dojo(gap=90)
    dojo.strike(Action.CROUCH_FB)
    hp = dojo.p2.hp
    dojo.p1.remaining = 1
    dojo.step()
    dojo.p2.x, dojo.p2.vx = dojo.p1.x + 90, 0
    dojo.strike(LOW)
    assert dojo.p2.hp == hp


def test_a_projectile_flies_until_it_hits():
    dojo = Dojo(energy=50)
    dojo.strike(Action.STAND_D_DF_FA)
    assert (dojo.fight.projectile_count, dojo.p2.hp) == (1, 0)
    dojo.step(frames=60)
    assert (dojo.fight.projectile_count, dojo.p2.hp) == (0, -dojo.move(Action.STAND_D_DF_FA).damage)


@pytest.mark.parametrize(("rules_7_1", "recoils"), [(True, True), (False, False)])
def test_in_a_corner_the_attacker_recoils_in_7_1_only(rules_7_1, recoils):
    dojo = Dojo(rules_7_1=rules_7_1)
    dojo.p1.x, dojo.p2.x = 630, 720
    dojo.strike(HIGH)
    assert (dojo.p1.vx < 0) == recoils


@pytest.mark.parametrize(("rules_7_1", "action"), [(True, Action.STAND), (False, Action.LANDING)])
def test_a_jump_ends_in_a_landing_before_7_1(rules_7_1, action):
    dojo = Dojo(rules_7_1=rules_7_1)
    dojo.step("U")
    while dojo.p1.action in (Action.JUMP, Action.AIR):
        dojo.step()
    assert (dojo.p1.action, dojo.p1.y) == (action, 335)


def test_energy_is_capped():
    dojo = Dojo(gap=90, energy=MAX_ENERGY)
    dojo.strike(HIGH)
    assert dojo.p1.energy == dojo.p2.energy == MAX_ENERGY


def test_a_walker_pushes_the_other_as_far_as_the_wall():
    dojo, right_edges = Dojo(), []
    for _ in range(250):
        dojo.step("R")
        right_edges.append(dojo.p2.x + dojo.move(Action.STAND).body.right)
    assert max(right_edges) == 960
