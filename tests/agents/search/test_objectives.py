"""Each expected value is worked out from the paper's equation, with these three constants."""

import pytest

from agents.search import objectives
from agents.search.objectives import OBJECTIVES, Hp, aggression, closeness, evaluate, strength, surplus
from common.model import target_lead

TANH_THIRD, TANH_1, TANH_2 = 0.321513, 0.761594, 0.964028


def score(objective, before, after, delta=0.0):
    return pytest.approx(evaluate(OBJECTIVES.index(objective), Hp(*before), Hp(*after), delta), abs=1e-5)


def test_eq_1_is_damage_dealt_less_damage_taken():
    assert score(objectives.mctsai, (-10, -20), (-15, -50)) == 25


def test_eq_2_is_1_at_equal_hp_and_falls_either_way_whatever_f_is():
    assert score(objectives.eai, (0, 0), (-40, -40), delta=120) == 1
    assert score(objectives.eai, (0, 0), (0, -30)) == 1 - TANH_1
    assert score(objectives.eai, (0, 0), (-30, 0)) == 1 - TANH_1


def test_eq_5_counts_only_damage_dealt():
    assert aggression(Hp(0, -5), Hp(-99, -35)) == pytest.approx(TANH_1, abs=1e-5)


def test_eq_3_weighs_its_terms_equally_at_equal_hp():
    assert score(objectives.beai, (0, 0), (-20, -30)) == (TANH_1 + 1 - TANH_THIRD) / 2


def test_eqs_3_4_and_6_favour_closeness_when_ahead_whatever_f_is():
    alpha = (TANH_1 + 1) / 2
    assert score(objectives.beai, (0, -30), (0, -60), delta=-120) == (1 - alpha) * TANH_1 + alpha * (
        1 - TANH_2
    )


def test_eq_7_peaks_where_the_opponent_leads_by_delta():
    assert closeness(Hp(-120, 0), 120) == 1
    assert closeness(Hp(-90, 0), 120) == pytest.approx(1 - TANH_1, abs=1e-5)


def test_eq_9_is_the_lead_plus_delta():
    assert surplus(Hp(-10, -40), -60) == -30


def test_eq_10_turns_f_into_a_target():
    assert [target_lead(f) for f in (-1, 0, 0.5, 1)] == [120, 0, -60, -120]


def test_eq_8_favours_aggression_below_the_target():
    alpha = (1 - TANH_2) / 2  # d = -60
    assert score(objectives.gbeai, (0, 0), (0, -30), delta=-60) == (1 - alpha) * TANH_1 + alpha * (1 - TANH_1)


def test_eq_12_squeezes_eq_1_into_0_to_1():
    assert strength(Hp(0, 0), Hp(-10, -40)) == pytest.approx((TANH_1 + 1) / 2, abs=1e-5)


def test_eqs_11_and_13_seek_strong_actions_below_the_target():
    beta, e, s = TANH_2, 1 - TANH_1, (TANH_1 + 1) / 2  # d = -60
    assert score(objectives.rsfai, (0, 0), (0, -30), delta=-60) == (1 - beta) * e + beta * s


def test_eqs_11_and_13_seek_weak_actions_above_the_target():
    beta, e, s = TANH_1, 1 - TANH_2, (TANH_1 + 1) / 2  # d = 30
    assert score(objectives.rsfai, (0, 0), (0, -30), delta=30) == (1 - beta) * e + beta * (1 - s)


def test_eq_11_is_closeness_alone_at_d_0():
    assert score(objectives.rsfai, (-60, 0), (-60, -10), delta=60) == 1 - TANH_THIRD


def test_the_masochist_wants_the_opposite_of_eq_1():
    assert score(objectives.masochist, (0, 0), (-20, -5)) == 15
