from itertools import pairwise

import pytest

from agents.hits import events_between, pictures_of
from agents.traces.reading import read_trace
from tests.overlays.snapshots import frame, player


def shot(age, x=350, owner=0):
    return {"owner": owner, "age": age, "box": [x - 20, x + 20, 480, 520]}


def kinds(before, now):
    return [(event["kind"], event["player"]) for event in events_between(before, now)]


@pytest.mark.parametrize(
    ("defender", "expected"),
    [
        ({"hp": 390, "action": "STAND_RECOV"}, [("hit", 10)]),
        ({"hp": 380, "action": "THROW_SUFFER"}, [("throw", 20)]),
        ({"action": "STAND_GUARD_RECOV"}, [("guard", 0)]),
        ({"action": "AIR_RECOV"}, []),
    ],
)
def test_a_blow_is_seen_across_skipped_frames_but_a_phantom_touch_is_not(defender, expected):
    events = events_between(frame(100), frame(105, player(300, last_hit_frame=102), player(660, **defender)))
    assert [(event["kind"], event["damage"]) for event in events] == expected


def test_a_guard_is_told_once_in_a_clip_whose_frames_are_numbered_afresh():
    fighters = player(300, last_hit_frame=120), player(660, action="STAND_GUARD_RECOV")
    assert kinds(frame(100, *fighters), frame(101, *fighters)) == []


def test_a_blow_lands_at_the_height_of_the_attackers_nearest_shot():
    shots = [shot(9) | {"box": [330, 370, 560, 600]}, shot(30, x=620), shot(1, x=660, owner=1)]
    now = frame(101, player(300, last_hit_frame=101), player(660, hp=390))
    (hit,) = events_between(frame(100) | {"projectiles": shots}, now)
    assert (hit["x"], hit["y"], hit["direction"]) == (646, 500, 1)


def test_a_landing_a_fall_a_shot_and_an_ultimate_are_told_when_they_begin():
    in_air = {"box": [630, 690, 430, 630]}
    assert kinds(frame(100, p2=player(660, **in_air)), frame(101)) == [("landing", 1)]
    assert kinds(frame(100, player(300, **in_air)), frame(101, player(300, state="DOWN"))) == [("fall", 0)]
    first, second = (
        frame(101 + age, p2=player(660, action="STAND_D_DF_FC")) | {"projectiles": [shot(age)]}
        for age in (0, 1)
    )
    assert kinds(frame(100), first) == [("shot", 0), ("ultimate", 1)]
    assert kinds(first, second) == []


def test_a_picture_carries_an_event_for_30_frames():
    lines = [frame(number, player(300, action="STAND_D_DF_FC" * (number >= 5))) for number in range(50)]
    pictures = [each for each in pictures_of(lines) if each["events"]]
    assert [each["frame"] for each in pictures] == list(range(5, 35))
    assert {event["frame"] for each in pictures for event in each["events"]} == {5}


@pytest.mark.parametrize("trace", ["7.1_ZEN-ZEN_time_71009", "4.5_LUD-GARNET_hp_45076"])
def test_the_blows_of_a_real_round_add_up_to_the_hp_that_was_lost(shared, trace):
    header, lines = read_trace(shared / "fightingice" / "traces" / f"{trace}.jsonl.gz")
    lines, hp = list(lines), header["start_hp"]
    for before, now in pairwise(lines):
        for event in events_between(before, now):
            hp[1 - event["player"]] -= event.get("damage", 0)
    assert hp == [each["hp"] for each in lines[-1]["players"]]
