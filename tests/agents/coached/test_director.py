"""Fighters that obey, in whole rounds of the built-in game."""

import gzip
import json
from dataclasses import replace
from itertools import cycle, groupby, product

import pytest

from agents.coached.director import Director
from agents.engine.constants import Action
from agents.fighters import ALL_ROUNDER, OWN_FIGHTERS
from agents.match import Match
from agents.traces.checking import check_trace
from agents.traces.reading import read_trace
from agents.traces.recording import RecordingFolder
from agents.traces.scenes import scene_of
from common.coaching import Coaching
from common.model import MOVES, UltimateOutcome
from tests.agents.coached.rounds import coached, play

NAMES = (*OWN_FIGHTERS, ALL_ROUNDER)
CASTS = list(zip(NAMES, NAMES[1:] + NAMES[:1], strict=True))  # each character in each corner
WINS = [("block", "attack"), ("throw", "block"), ("attack", "throw")]


def seen_in(coachings, frames, **details):
    with Match(coached(round_frames=frames, **details)) as match:
        return play(match, coachings)


@pytest.mark.parametrize("characters", CASTS)
def test_within_two_seconds_each_fighter_shows_its_call(characters):
    with Match(coached(characters, round_frames=270)) as match:
        for moves in product(MOVES, MOVES):
            hp = (290, 290) if moves[0] == moves[1] else (295, 250) if moves in WINS else (250, 295)
            seen = play(match, {150: Coaching(moves, hp, 900)})
            assert (seen.call_shown(0, 150), seen.call_shown(1, 150)) == moves


@pytest.mark.parametrize("characters", CASTS[::2])
def test_each_exchange_ends_near_its_targets_and_the_last_in_a_knock_out(characters):
    calls = [*WINS, ("block", "block"), (None, "throw"), ("attack", "attack")]
    targets = [(295, 250), (290, 200), (285, 150), (275, 140), (225, 135), (215, 0)]
    coachings = {600 * n: Coaching(calls[n], targets[n], 600) for n in range(6)}
    seen = seen_in(coachings, 3000 + 600, characters=characters)
    for n, target in enumerate(targets[:-1], 1):
        assert seen.hp[600 * n] == pytest.approx(target, abs=12)
    assert (seen.result.knockout, seen.result.winner) == (True, 0)


def test_nobody_stands_about_in_a_long_exchange():
    seen = seen_in({0: Coaching(("block", "block"), (290, 290), 1500)}, 1500)
    still = {Action.STAND, Action.CROUCH, Action.FORWARD_WALK, Action.STAND_GUARD, Action.CROUCH_GUARD}
    lulls = [len(list(run)) for is_still, run in groupby(seen.actions.values(), still.issuperset) if is_still]
    assert max(lulls) < 90
    assert sum(lulls) < 1500 / 3


def test_without_a_coaching_they_spar_and_nobody_is_hurt():
    seen = seen_in({}, 1200, characters=("VESPER", "JINX"))
    assert seen.result.hp == (300, 300)
    for side in (0, 1):
        assert Action.STAND_GUARD_RECOV in seen.actions_of(side, 0, 1200)


def test_a_fighter_with_no_call_strikes_no_blow():
    seen = seen_in({0: Coaching((None, "attack"), (250, 300), 900)}, 720)
    assert seen.result.hp == pytest.approx((250, 300), abs=10)
    assert max(seen.actions_of(0, 0, 720)) <= Action.THROW_SUFFER


def test_a_level_fight_can_go_on_at_30_hp():
    coachings = {600 * n: Coaching(moves, (30, 30), 600) for n, moves in enumerate(product(MOVES, MOVES))}
    assert min(seen_in(coachings, 5400, hp=(30, 30)).result.hp) >= 26


@pytest.mark.parametrize(("characters", "target"), list(zip(CASTS, cycle([200, 0]))))
def test_an_ultimate_lands_and_is_reported(characters, target):
    coaching = Coaching(("throw", "attack"), (target, 295), 900, ultimate=1)
    seen = seen_in({60: coaching}, 960, characters=characters, hp=(target + 100, 300))
    assert seen.outcomes == [UltimateOutcome(1, 75, landed=True)]
    assert seen.result.hp[0] == pytest.approx(target, abs=12)


def test_an_ultimate_that_would_knock_out_gives_way_to_a_lesser_move():
    seen = seen_in({60: Coaching(("attack", "throw"), (295, 30), 900, ultimate=0)}, 960, hp=(300, 70))
    assert [outcome.landed for outcome in seen.outcomes] == [True]
    assert 20 <= seen.result.hp[1] <= 40


@pytest.mark.parametrize("characters", [("ZEN", "GARNET"), ("GARNET", "LUD"), ("LUD", "ZEN")])
def test_the_real_games_characters_obey_with_no_gifts_of_energy(characters, shared):
    targets = [(295, 250), (290, 200), (285, 0)]
    coachings = {300 + 600 * n: Coaching(WINS[n], targets[n], 600) for n in range(3)}
    plan = coached(characters, round_frames=2400)
    with Match(replace(plan, characters=shared / "fightingice/characters")) as match:
        match._fill_energy = None
        seen = play(match, coachings)
    assert [(seen.call_shown(0, frame), seen.call_shown(1, frame)) for frame in coachings] == WINS
    assert seen.hp[1500] == pytest.approx(targets[1], abs=12)
    assert (seen.result.knockout, seen.result.winner) == (True, 0)


def test_frames_that_a_real_game_skips_do_not_change_the_winner(monkeypatch):
    act, held = Director.act, [(0, 0)]

    def act_or_skip(director, frame, seen):
        if frame % 50 > 2:
            held[0] = act(director, frame, seen)
        return held[0]

    monkeypatch.setattr(Director, "act", act_or_skip)
    coachings = {0: Coaching(WINS[0], (30, 30), 900), 900: Coaching(WINS[1], (30, 0), 900)}
    result = seen_in(coachings, 1500, hp=(30, 80)).result
    assert (result.knockout, result.winner, result.frames > 900) == (True, 0, True)


def test_a_recording_passes_the_check_and_can_be_drawn_again(tmp_path):
    coaching = Coaching(WINS[1], (295, 0), 900, ultimate=0)
    with Match(coached(hp=(300, 120)), record=RecordingFolder(tmp_path).keep) as match:
        frames = play(match, {30: coaching}).result.frames
    (path,) = tmp_path.iterdir()
    assert check_trace(path, None) == (frames, None)
    assert len(json.loads(gzip.decompress(scene_of(path)))["frames"]) == frames
    assert [line["frame"] for line in read_trace(path)[1] if "coaching" in line] == [30]
