import pytest

from bot.records.logs.playback import Playback
from common.errors import UserError


def votes_at(*stamps):
    return "time;user;message\n" + "".join(f"{stamp};v{n};!cheer\n" for n, stamp in enumerate(stamps))


def chatterino(*stamps):
    rows = "".join(f"[{stamp}] alice: !cheer\n" for stamp in stamps)
    return f"# Start logging at 2024-10-26 22:00:00 CEST\n{rows}"


@pytest.mark.parametrize(
    ("stamps", "duration", "guess"),
    [
        (["0,5", "12,25"], 11.75, None),
        (["999.5", "1,234.5"], 235, None),
        (["999,5", "1.234,5"], 235, None),
        (["1.250", "2.500"], 1.25, None),
        (["1,250", "2,500"], 1.25, "to mean 1.25"),
        (["998", "999", "1.001", "1.002"], 4, "to mean 1001"),
        (["990", "1,091"], 101, "to mean 1091"),
        (["1.5E+01", "２０"], 5, None),
        (["−2", "3 s"], 5, None),
        (["40000.25", "40001.5"], 1.25, None),
        (["0.5", "0.500694444"], 60, "day numbers"),
        (["5:07", "75:00"], 4193, "minutes and seconds"),
        (["11:59 am", "12:01 pm"], 120, "no seconds"),
        (["午前11:59:59", "午後12:00:01"], 2, None),
        (["11:59:59 p.m.", "12:00:01 a.m."], 2, "midnight"),
        (["5.1.2024 20.00.01", "5.1.2024 20.00.04"], 3, None),
        (["9:00:00", "19:00:00"], 36_000, None),
        (["2024年1月5日 12:00:00", "5 Jan 2024 12:00:03"], 3, None),
        (["2024-01-05T12:00:00.123456789Z", "2024-01-05 17:30:01.123456789 +0530"], 1, None),
        (["01/02/2024 12:00:00", "01/02/2024 12:00:09"], 9, None),
        (["24. 3. 31. 오후 11:59:30", "24. 4. 1. 오전 12:00:10"], 40, None),
        (["24-03-15 23:59:30", "24-03-16 00:00:10"], 40, None),
        (["15.03.24 23:59:30", "17.03.24 23:59:30"], 2 * 86_400, None),
        (["31/12/23 23:59:30", "01/01/24 00:00:10"], 40, None),
        (["12/01/2024 12:00:00", "13/01/2024 12:00:00"], 86_400, None),
        (["01/12/2024 12:00:00", "01/13/2024 12:00:00"], 86_400, None),
        (["01/02/2024 23:59:00", "02/02/2024 00:01:00"], 120, "Took the day first"),
        (["01/02/2024 23:59:00", "01/03/2024 00:01:00"], 120, "Took the month first"),
    ],
)
def test_times_are_read_as_meant_and_any_guess_is_said(read, stamps, duration, guess):
    log = read(votes_at(*stamps))
    assert (log.duration, log.summary.skipped) == (duration, 0)
    assert [guess in note for note in log.notes] == ([True] if guess else [])


@pytest.mark.parametrize(
    ("stamps", "cause"),
    [
        (["01/02/2024 12:00:00", "03/02/2024 12:00:00"], "01/02/2024 and 03/02/2024 are ambiguous"),
        (["01/13/2024 12:00:00", "13/01/2024 12:00:00"], "Some dates have the day first"),
    ],
)
def test_dates_that_nothing_settles_are_refused_with_the_way_out(read, stamps, cause):
    with pytest.raises(UserError, match=f"{cause}.*year first"):
        read(votes_at(*stamps))


@pytest.mark.parametrize(
    "stamp", ["", "soon", "NaN", "#VALUE!", "12", "2024-02-30 12:00:00", "12:75:00", "1.2.2024"]
)
def test_a_time_that_does_not_fit_skips_its_row_alone(read, stamp):
    log = read(votes_at("2024-01-05 12:00:00", stamp, "2024-01-05 12:00:04"))
    assert (log.duration, log.summary.skipped) == (4, 1)
    assert "line 3" in log.notes[0]


@pytest.mark.parametrize(
    ("stamps", "duration", "guess"),
    [
        (["23:00:00", "14:00:00"], 15 * 3600, "midnight"),
        (["22:00:05", "22:00:03", "22:00:06"], 3, None),
        (["02:59:50", "02:00:10"], 20, "daylight saving"),
        (["1:00:00", "23:00:00", "6:00:00", "5:00:00", "2:00:00", "22:30:00"], 27_000, "midnight"),
        (["22:05", "22:07"], 120, "no seconds"),
    ],
)
def test_chatterinos_clock_is_followed_through_the_night(read, stamps, duration, guess):
    log = read(chatterino(*stamps))
    assert log.duration == duration
    assert guess in log.notes[-1] if guess else not log.notes


def test_chatterino_takes_the_date_from_each_start_line(read):
    later = "# Start logging at 2024-10-28 22:00:00 CET\n[22:00:01] bob: hi\n"
    assert read(chatterino("22:00:01") + later).duration == 2 * 86_400


def test_chatterino_with_its_top_cut_off_leads_up_to_the_next_start_line(read):
    assert read("[21:59:00] bob: hi\n" + chatterino("22:00:01")).duration == 61


def test_a_mistyped_year_is_refused_instead_of_played(read):
    with pytest.raises(UserError, match=r"spans 366 days.*mistyped"):
        Playback(read(votes_at("2024-01-05 12:00:00", "2025-01-05 12:00:00")), {})
