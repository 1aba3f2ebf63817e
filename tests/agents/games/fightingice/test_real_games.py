"""Against the games themselves, which are not part of this project."""

import os
import shutil
import time
from contextlib import closing
from pathlib import Path

import pytest

from agents.games.fightingice import log_folder
from agents.games.fightingice.installation import has_display
from agents.games.fightingice.v4 import game as v4
from agents.games.fightingice.v7 import game as v7
from agents.games.open_game import open_game
from agents.lab.action_logs import is_person, read_action_logs
from agents.lab.ghosts import make_ghost
from agents.match import Match
from agents.plan import Entrant
from agents.traces.checking import check_trace
from agents.traces.recording import RecordingFolder
from common.coaching import Coaching
from common.errors import UserError
from tests.agents.coached import rounds as coached_rounds
from tests.agents.games.fightingice.v4.strangers import stranger
from tests.agents.games.fightingice.watching import Witness, have_ended, interrupt, jvms_under
from tests.agents.plans import one_steered
from tests.agents.test_ultimates import duel, play


def home_of(generation):
    name = f"FIGHTINGICE{generation}_HOME"
    return Path(os.environ.get(name) or pytest.skip(f"needs the real game: set {name} to its folder"))


@pytest.fixture(params=[4, 7])
def folder(request):
    return home_of(request.param)


def plan_for(folder, opponent, **choices):
    return one_steered(
        agent=Entrant("random", "ZEN"), opponent=Entrant(opponent, "GARNET"), game_dir=folder, **choices
    )


def test_the_engine_reproduces_recordings_of_two_agents(folder, tmp_path, caplog):
    with Match(
        plan_for(folder, "random", round_frames=600), record=RecordingFolder(tmp_path / "rounds").keep
    ) as match:
        for number in range(2):
            match.play_round(number, lambda frame: 0)
    shown = 586 if match.setup.rules == "4.5" else 600
    findings = [check_trace(path, folder / "data/characters") for path in (tmp_path / "rounds").iterdir()]
    assert findings == [(shown, None)] * 2
    assert not caplog.messages


def test_each_corner_starts_with_its_own_hp(folder, tmp_path, caplog):
    plan = one_steered(
        agent=Entrant("random"), opponent=Entrant("random", hp=45), start_hp=30, game_dir=folder
    )
    with Match(plan, record=RecordingFolder(tmp_path).keep) as match:
        hps = []
        assert match.play_round(1, lambda frame: 0, lambda tick, f: hps.append(tick.hp)).knockout
    assert set(hps[:16]) == {(30, 45)}
    assert check_trace(tmp_path / "round-0001.jsonl.gz", folder / "data/characters").difference is None
    assert not caplog.messages


def test_a_round_against_a_java_ai_ends_in_a_knock_out_without_a_false_alarm(folder, caplog):
    with Match(plan_for(folder, "jar:ReiwaThunder", start_hp=30, agent_side=1)) as match:
        result = match.play_round(1, lambda frame: 0)
    assert result.knockout
    assert min(result.hp) == 0
    assert not caplog.messages


def test_the_ghost_of_a_real_person_plays_and_follows_f(folder, shared, caplog):
    logs = shared / "fightingice/human/lesi-nedo-7.0beta/mcts"
    ghost = Entrant(make_ghost("ana", [logs], characters=folder / "data/characters").player)
    caplog.clear()
    plan = one_steered(agent=ghost, opponent=Entrant("jar:TOVOR"), game_dir=folder, round_frames=1200)
    with Match(plan) as match:
        result = match.play_round(1, lambda frame: -0.5)
    assert result.hp[0] - result.hp[1] == pytest.approx(60, abs=40)
    assert not caplog.messages


def test_a_show_starts_each_round_after_its_break_and_stops_without_a_trace(folder):
    with closing(open_game(plan_for(folder, "jar:TOVOR", speed=1, round_frames=90))) as game:
        (jvm,) = jvms_under()
        assert game.play_round(Witness(game)).frames == 90
        time.sleep(3)
        with pytest.raises(KeyboardInterrupt):
            game.play_round(lambda tick: interrupt() if tick.frame < 14 else pytest.fail("came in late"))
    assert have_ended([jvm])


def test_the_mctsai_of_4_5_is_reported_dead_in_7():
    folder = home_of(7)
    if not (folder / "data/ai/MctsAi.jar").is_file():
        pytest.skip("needs 4.5's MctsAi.jar in data/ai")
    with (
        Match(plan_for(folder, "jar:MctsAi")) as match,
        pytest.raises(UserError, match=r"MctsAi died.*AbstractMethod"),
    ):
        match.play_round(1, lambda frame: 0)


def test_7_with_a_window_is_started_afresh_before_its_leak_adds_up(monkeypatch):
    folder = home_of(7)
    if not has_display():
        pytest.skip("needs a display")
    monkeypatch.setattr(v7, "_ROUNDS_PER_WINDOW", 1)
    jvms = []
    with closing(open_game(plan_for(folder, "jar:TOVOR", speed=1, round_frames=20))) as game:
        for _ in range(2):
            assert game.play_round(Witness(game)).frames == 20
            jvms += jvms_under()
    assert len(set(jvms)) == len(jvms) == 2
    assert have_ended(jvms)


def test_a_duel_follows_f_and_a_called_ultimate_is_the_strongest_move_at_hand(folder, caplog):
    with Match(duel(game_dir=folder, round_frames=1500)) as match:
        result, (outcome,) = play(match, match.new_ultimates(), {600: 1}, f=-0.5)
    assert (outcome.side, outcome.damage > 0) == (1, True)
    assert result.hp[0] - result.hp[1] == pytest.approx(60 - outcome.damage, abs=30)
    assert not caplog.messages


def test_coached_fighters_show_their_calls_and_end_the_round_as_told(folder, tmp_path, caplog):
    coachings = {
        180: Coaching(("throw", "block"), (295, 70), 480),
        660: Coaching(("attack", "block"), (195, 65), 420, ultimate=1),
        1080: Coaching(("attack", "throw"), (190, 0), 600),
    }
    plan = coached_rounds.coached(("ZEN", "GARNET"), hp=(300, 120), game_dir=folder)
    with Match(plan, record=RecordingFolder(tmp_path).keep) as match:
        seen = coached_rounds.play(match, coachings)
    for frame, coaching in coachings.items():
        assert (seen.call_shown(0, frame), seen.call_shown(1, frame)) == coaching.moves
    assert seen.hp[180] == (300, 120)
    assert seen.hp[660] == pytest.approx((295, 70), abs=12)
    assert [(outcome.side, outcome.landed) for outcome in seen.outcomes] == [(1, True)]
    assert (seen.result.knockout, seen.result.winner) == (True, 0)
    assert check_trace(tmp_path / "round-0001.jsonl.gz", folder / "data/characters").difference is None
    assert not caplog.messages


def test_old_logs_are_pruned_but_a_persons_rounds_stay(folder, tmp_path, monkeypatch):
    if not has_display():
        pytest.skip("needs a display")
    folder = shutil.copytree(folder, tmp_path / "game", ignore=shutil.ignore_patterns("log", "src"))
    with closing(open_game(plan_for(folder, "human", round_frames=30))) as game:
        game.play_round(Witness(game))
    monkeypatch.setattr(log_folder, "_MOST_FILES", 0)
    monkeypatch.setattr(v4, "_FRAMES_PER_LOG", 1)
    with closing(open_game(plan_for(folder, "jar:TOVOR", round_frames=90))) as game:
        for _ in range(3):
            game.play_round(Witness(game))
    rounds = [(is_person(log.players[1]), len(log.moments[0])) for log in read_action_logs([folder / "log"])]
    assert sorted(rounds) == [(False, 90), (True, 30)]
    assert len(list(folder.glob("log/*/*TOVOR*"))) <= 3


def test_4_5_wants_a_token_although_its_own_py4j_knows_none():
    is_obeyed = stranger()
    with closing(open_game(plan_for(home_of(4), "jar:TOVOR", round_frames=30))) as game:
        assert is_obeyed() == (False, False)
        assert game.play_round(Witness(game)).frames == 30
        assert is_obeyed() == (False, False)
