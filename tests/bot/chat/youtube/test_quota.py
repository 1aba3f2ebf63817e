import shutil
from datetime import datetime

import pytest

from bot.chat.youtube.quota import Budget, Quota, seconds_to_reset
from tests.stored import FORMATS

FIXTURE = FORMATS / "youtube-quota-1.json"
NOON = datetime.fromisoformat("2026-01-02T12:00:00-08:00").timestamp()
HOUR = 3600


def quota_after(units, now=NOON, hours=None):
    quota = Quota(Budget(10_000, 5, hours))
    quota.spend(now, units=units)
    return quota


def test_a_days_units_last_five_and_a_half_hours():
    assert quota_after(0).hours_left(NOON, 10) == pytest.approx(5.56, abs=0.01)


def test_the_count_outlasts_a_restart_and_ends_at_midnight_in_california(home):
    home.mkdir()
    shutil.copy(FIXTURE, home / "youtube-quota.json")
    assert quota_after(0).hours_left(NOON, 10) == 2
    assert quota_after(5, NOON + 12 * HOUR - 1).spent(NOON).units == 6405
    assert quota_after(5, tomorrow := NOON + 12 * HOUR).spent(tomorrow).units == 5


def test_units_that_last_until_the_reset_are_followed_by_a_new_days():
    assert quota_after(6400, late := NOON + 11 * HOUR).hours_left(late, 10) == pytest.approx(6.56, abs=0.01)


def test_a_long_show_calls_as_rarely_as_it_must():
    assert quota_after(0, hours=8).affordable_gap(NOON, NOON) == pytest.approx(14.4)
    assert quota_after(0, hours=20).affordable_gap(NOON, NOON) == pytest.approx(21.6)


def test_the_day_on_which_the_clocks_change_is_an_hour_shorter():
    assert seconds_to_reset(datetime.fromisoformat("2026-03-08T00:00:00-08:00").timestamp()) == 23 * HOUR


@pytest.mark.parametrize(
    ("text", "is_kept"), [("{", False), ("[]", False), ('{"format": "crowdfight-youtube-quota/2"}', True)]
)
def test_a_file_that_cannot_be_read_stops_nothing(home, text, is_kept):
    home.mkdir()
    (path := home / "youtube-quota.json").write_text(text)
    (quota := quota_after(5)).spend(NOON, units=5)
    assert (quota.spent(NOON).units, path.read_text() == text) == (10, is_kept)
