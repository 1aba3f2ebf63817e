import gc
import sys
import weakref
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.crowd.crowd import Crowd, Reading
from bot.crowd.events import NewCount, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from common.model import Override, Tuning


def vote(time, viewer, team="cheer"):
    return Vote(time, viewer, viewer.title(), team, f"{viewer}@{time}")


def crowd_after(*events, **tuning):
    crowd = Crowd(Tuning(**tuning))
    for event in events:
        crowd.apply(event)
    return crowd


THREE_TO_ONE = [vote(0, "a"), vote(0, "b"), vote(0, "c"), vote(0, "d", "jeer")]


def test_f_is_nf_less_pf_when_the_crowd_backs_the_agent():
    assert crowd_after(*THREE_TO_ONE).reading(0) == Reading(3, 1, 0.75, 0.25, -0.5)


def test_f_is_pf_less_nf_when_the_crowd_backs_the_opponent():
    assert crowd_after(*THREE_TO_ONE, backs="opponent").reading(0).f == 0.5


def test_a_lone_viewer_moves_f_by_a_third():
    assert crowd_after(vote(0, "a"), vote(1, "a"), vote(2, "a")).reading(2).f == -1 / 3


@pytest.mark.parametrize(("gain", "f"), [(0, "0.0"), (1.5, "-0.75"), (3, "-1.0")])
def test_gain_multiplies_f_up_to_its_limit(gain, f):
    assert str(crowd_after(*THREE_TO_ONE, gain=gain).reading(0).f) == f


@pytest.mark.parametrize("rate", ["viewers", "time"])
@pytest.mark.parametrize("time", [0, 2.3, 4.01])
def test_a_vote_counts_from_its_instant_until_just_before_the_window_ends(rate, time):
    crowd = crowd_after(vote(time, "a"), rate=rate)
    assert [crowd.reading(round(time + age, 6)).cheers for age in (0, 29.999, 30)] == [1, 1, 0]


def test_the_time_rate_counts_slices_back_from_now():
    crowd = crowd_after(vote(0.2, "a"), vote(0.8, "a"), vote(0.9, "a", "jeer"), rate="time", window=10)
    assert crowd.reading(1) == Reading(1, 1, 0.1, 0.1, 0)
    assert crowd.reading(1.5) == Reading(2, 1, 0.2, 0.1, -0.1)


def test_a_changed_vote_moves_to_the_front_and_lasts_anew():
    crowd = crowd_after(vote(0, "a"), vote(1, "b"), vote(20, "a", "jeer"))
    assert crowd.recent(21, 5) == [vote(20, "a", "jeer"), vote(1, "b")]
    assert crowd.recent(21, 1) == crowd.recent(21, 5)[:1]
    assert crowd.reading(45).jeers == 1
    assert crowd.votes == 3


@pytest.mark.parametrize("removal", [Retraction(2, viewer="a"), Retraction(2, message_id="a@0")])
def test_a_ban_or_a_deletion_removes_the_vote_and_the_name(removal):
    crowd = crowd_after(vote(0, "a"), vote(1, "b", "jeer"), removal)
    assert crowd.reading(2).cheers == 0
    assert [voter.name for voter in crowd.recent(2, 5)] == ["B"]


def test_a_pause_holds_f_at_zero_and_ignores_votes():
    crowd = crowd_after(vote(0, "a"), Pause(1))
    assert not crowd.apply(vote(2, "b"))
    assert (crowd.reading(2).f, crowd.override, crowd.votes) == (0, Override(), 1)
    crowd.apply(Resume(3))
    assert (crowd.reading(3).f, crowd.override) == (-1 / 3, None)


@pytest.mark.parametrize(
    ("team", "tuning", "f"),
    [("cheer", {}, -0.5), ("jeer", {}, 0.5), ("cheer", {"backs": "opponent"}, 0.5), ("jeer", {"gain": 2}, 1)],
)
def test_a_pin_holds_f_as_if_that_side_led_while_votes_go_on(team, tuning, f):
    reading = crowd_after(Pause(0), Pin(0, team, 50), vote(1, "a"), **tuning).reading(1)
    assert (reading.f, reading.cheers) == (f, 1)


def test_a_longer_window_does_not_bring_back_votes_that_ran_out():
    crowd = crowd_after(vote(0, "a"), vote(20, "b"), Retune(35, Tuning(window=60)))
    assert [crowd.reading(time).cheers for time in (35, 79, 80)] == [1, 1, 0]


@pytest.mark.parametrize("rate", ["viewers", "time"])
def test_nothing_is_kept_of_a_vote_that_ran_out(rate):
    class Text(str):
        pass

    viewer, message_id = Text("a"), Text("m")
    watched = [weakref.ref(viewer), weakref.ref(message_id)]
    crowd = crowd_after(
        Vote(0, viewer, "A", "cheer", message_id), NewCount(9), NewCount(19), vote(30, "b"), rate=rate
    )
    del viewer, message_id
    gc.collect()
    assert [reference() for reference in watched] == [None, None]
    assert crowd.votes == 2


@pytest.mark.parametrize("rate", ["viewers", "time"])
@pytest.mark.parametrize("removal", [{}, {"viewer": "1"}, {"message_id": "m"}])
def test_viewers_of_two_sources_are_never_one_and_a_removal_stays_in_its_source(rate, removal):
    votes = Vote(0, "1", "A", "cheer", "n", "twitch"), Vote(0, "1", "B", "jeer", "m", "other")
    assert crowd_after(*votes, Retraction(1, **removal, source="third"), rate=rate).reading(1).jeers == 1
    after = crowd_after(*votes, Retraction(1, **removal, source="other"), rate=rate).reading(1)
    assert (after.cheers, after.jeers) == (1, 0)


def test_a_reading_of_the_time_rate_runs_no_more_code_for_a_longer_window():
    def lines_run(window):
        votes = (vote(second * 1.7, "a") for second in range(int(window / 1.7)))
        crowd, lines = crowd_after(*votes, rate="time", window=window), []
        sys.settrace(trace := lambda *_: lines.append(1) or trace)
        crowd.reading(window - 1)
        sys.settrace(None)
        return len(lines)

    assert lines_run(3600) < 2 * lines_run(10)


def by_definition(votes, retracted, now, rate, window):
    """The two numerators, counted the slow way in exact tenths of a second."""
    inside = [v for v in votes if now - window < Fraction(str(v.time)) <= now]
    if rate == "viewers":
        latest = {v.viewer: v for v in inside}.values()
        return [sum(v.team == team and v not in retracted for v in latest) for team in ("cheer", "jeer")]
    return [
        len({int(now - Fraction(str(v.time))) for v in inside if v.team == team and v not in retracted})
        for team in ("cheer", "jeer")
    ]


@given(
    st.sampled_from(["viewers", "time"]),
    st.lists(
        st.tuples(
            st.integers(1, 25),
            st.sampled_from(["cheer", "jeer"] * 4 + ["ban", "delete", "clear", "reset"]),
            st.sampled_from("abcd"),
        ),
        min_size=20,
    ),
)
def test_the_running_counts_match_their_definition(rate, steps):
    crowd, now, votes, retracted = Crowd(Tuning(window=8, rate=rate)), Fraction(0), [], set()
    for tenths, action, viewer in steps:
        now += Fraction(tenths, 10)
        time, own = float(now), [v for v in votes if v.viewer == viewer]
        if action in ("cheer", "jeer"):
            votes.append(vote(time, viewer, action))
            crowd.apply(votes[-1])
        elif action == "ban":
            retracted.update(own)
            crowd.apply(Retraction(time, viewer=viewer))
        elif action == "delete":
            for deleted in own[-2:][:1]:
                retracted.add(deleted)
                crowd.apply(Retraction(time, message_id=deleted.message_id))
        else:
            retracted.update(votes)
            crowd.apply(Retraction(time) if action == "clear" else Reset(time))
        reading = crowd.reading(time)
        assert [reading.cheers, reading.jeers] == by_definition(votes, retracted, now, rate, 8)
