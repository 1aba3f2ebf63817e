import pytest

from bot.crowd.events import Vote
from bot.crowd.hype import Hype


def fills(votes, *, is_behind=False, voters=0.01):
    """The times at which the cheers' meter was full. It is spent at once. So few `voters` set no limit."""
    hype, times = Hype(), []
    for time, viewer, team in sorted(votes):
        vote = Vote(time, viewer, "", team)
        if hype.hear(vote) and team == "cheer" and hype.add(vote, is_behind=is_behind, voters=voters):
            times.append(time)
            hype.empty(team, time)
    return times


def room(viewers, team="cheer", *, every=10, start=0, end=300):
    count = round((end - start) * viewers / every)
    return [(start + turn * every / viewers, f"{team}{turn % viewers}", team) for turn in range(count)]


@pytest.mark.parametrize("viewers", [3, 30, 3000])
def test_a_room_of_any_size_fills_a_meter_as_often(viewers):
    assert len(fills(room(viewers))) in (8, 9)


def test_the_side_behind_fills_faster():
    votes = room(20) + room(20, "jeer")
    assert (len(fills(votes)), len(fills(votes, is_behind=True))) == (4, 9)


def test_a_spammer_adds_as_much_as_a_keen_viewer_and_takes_no_more_from_the_others():
    assert fills(room(1, every=1 / 32) + room(9, "jeer")) == fills(room(1, every=5) + room(9, "jeer")) != []
    assert fills(room(9) + room(1, "jeer", every=1 / 32)) == fills(room(9) + room(1, "jeer", every=5))


def test_a_raid_does_not_fire_one_ultimate_after_another():
    times = fills(room(3, "jeer", end=100) + room(3000, start=100, end=165))
    assert 1 <= len(times) <= 3


@pytest.mark.parametrize(("voters", "meters"), [(5, 1), (10, 0)])
def test_one_viewer_cannot_outshout_a_room_that_has_voted_once(voters, meters):
    assert len(fills(room(1, every=1, start=20, end=80), is_behind=True, voters=voters)) == meters
