from math import comb, sqrt

import pytest

from agents.lab.intervals import binomial_interval, mean_margin


@pytest.mark.parametrize(
    ("samples", "t"),
    [(2, 12.706), (3, 4.303), (4, 3.182), (11, 2.228), (30, 2.045), (1000, 1.962), (10**6, 1.96)],
)
def test_a_means_margin_follows_the_table_of_students_t(samples, t):
    assert mean_margin(samples) * sqrt(samples) == pytest.approx(t, rel=1e-3)


@pytest.mark.parametrize(("count", "total"), [(1, 2), (7, 10), (45, 69)])
def test_each_end_of_an_exact_interval_leaves_a_tail_of_one_in_forty(count, total):
    def chance(counts, share):
        return sum(comb(total, k) * share**k * (1 - share) ** (total - k) for k in counts)

    low, high = binomial_interval(count, total)
    assert chance(range(count, total + 1), low) == pytest.approx(0.025)
    assert chance(range(count + 1), high) == pytest.approx(0.025)


def test_unanimous_or_no_answers_reach_the_ends():
    assert binomial_interval(10, 10) == pytest.approx((0.025**0.1, 1))
    assert binomial_interval(0, 0) == (0, 1)
