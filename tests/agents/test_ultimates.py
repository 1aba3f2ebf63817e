"""Duels, and the ultimates that an audience calls for, in whole rounds of the built-in game."""

import gzip
import json

import pytest

from agents.engine.character_files import load_character
from agents.engine.commands import keys_for
from agents.engine.constants import Action
from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from agents.traces.checking import check_trace
from agents.traces.reading import read_trace
from agents.traces.recording import RecordingFolder
from agents.ultimates import Ultimates, strongest_move
from common.errors import UserError
from common.model import UltimateOutcome, lead_of

NATURAL = Entrant("natural", budget=Budget(playouts=100))


def duel(**details):
    return FightPlan(**{"entrants": (NATURAL, NATURAL), "steering": (1, -1), "seed": 1} | details)


def play(match, ultimates, calls, f=0.0):
    """`calls` has a side for some frames."""
    outcomes = []

    def watch(tick, _):
        if tick.frame in calls:
            ultimates.call(calls[tick.frame])
        if tick.shown is not None:
            outcomes.extend(ultimates.follow(tick.shown))

    return match.play_round(1, lambda _: f, watch, ultimates), outcomes


def test_a_duel_that_nobody_decides_still_ends_in_knock_outs_for_both_sides():
    with Match(duel(start_hp=80, round_frames=2400)) as match:
        results = [match.play_round(number, lambda _: 0.0) for number in range(6)]
    assert all(result.knockout for result in results)
    assert {result.winner for result in results} == {0, 1}


@pytest.mark.parametrize("side", [0, 1])
def test_an_ultimate_is_thrown_at_once_its_damage_stays_and_its_recording_checks(tmp_path, side):
    with Match(duel(round_frames=1500), record=RecordingFolder(tmp_path / "rounds").keep) as match:
        result, outcomes = play(match, match.new_ultimates(), {300: side})
    assert outcomes == [UltimateOutcome(side, 75, landed=True)]
    assert lead_of(result.hp, side) == pytest.approx(75, abs=30)
    (path,) = (tmp_path / "rounds").iterdir()
    header, lines = read_trace(path)
    lines = list(lines)
    thrown = [line["frame"] for line in lines if line["players"][side]["action"] == "STAND_D_DF_FC"]
    assert 300 < thrown[0] <= 300 + 180
    assert [line["frame"] for line in lines if "gifts" in line] == [301]
    assert check_trace(path, None) == (1500, None)

    lines[301]["gifts"] = [10**30, "x"]
    path.write_bytes(gzip.compress("\n".join(map(json.dumps, [header, *lines])).encode()))
    with pytest.raises(UserError, match="frame 301 has damaged gifts"):
        check_trace(path, None)


def test_without_gifts_a_fighter_uses_the_strongest_move_that_it_can_afford():
    kestrel = load_character("KESTREL", None)
    assert [strongest_move(kestrel, energy) for energy in (70, 220)] == [
        Action.STAND_F_D_DFB,
        Action.STAND_D_DF_FC,
    ]
    with Match(duel(round_frames=900)) as match:
        _, (outcome,) = play(match, Ultimates(match.setup.matchup, None), {400: 0})
    assert outcome.landed
    assert 0 < outcome.damage < 75


def test_a_person_gets_the_energy_and_an_ultimate_that_they_never_throw_lapses(tmp_path):
    plan = duel(entrants=(NATURAL, Entrant("human")), steering=(1, 0), round_frames=700)
    with Match(plan, keyboard=lambda: 0, record=RecordingFolder(tmp_path).keep) as match:
        _, outcomes = play(match, match.new_ultimates(), {20: 1})
    energy = list(read_trace(tmp_path / "round-0001.jsonl.gz")[1])[21]["players"][1]["energy"]
    assert (energy, outcomes) == (220, [UltimateOutcome(1, 0, landed=False)])


def test_a_person_who_spends_the_energy_on_another_move_can_still_throw_the_ultimate(tmp_path):
    special, ultimate = (keys_for(move, front=False) for move in (Action.STAND_F_D_DFB, Action.STAND_D_DF_FC))
    keys = iter([*[0] * 30, *special, *[0] * 200, *ultimate])
    plan = duel(entrants=(NATURAL, Entrant("human")), steering=(1, 0), round_frames=400)
    with Match(plan, keyboard=lambda: next(keys, 0), record=RecordingFolder(tmp_path).keep) as match:
        play(match, match.new_ultimates(), {20: 1})
    actions = {line["players"][1]["action"] for line in read_trace(tmp_path / "round-0001.jsonl.gz")[1]}
    assert {"STAND_F_D_DFB", "STAND_D_DF_FC"} <= actions
