import logging
import socket
import subprocess
import time
from contextlib import closing

import pytest

from agents.games.fightingice.installation import find_java, inspect_game
from agents.games.fightingice.jvm import free_port, java_command
from agents.games.fightingice.v4 import game as game_module
from agents.games.fightingice.v4 import gateway_lock, link
from agents.games.open_game import open_game
from common.errors import GameLostError, UserError
from common.model import RoundResult
from tests.agents.games.fightingice.v4.strangers import stranger
from tests.agents.games.fightingice.watching import Witness, described, have_ended, interrupt, jvms_under
from tests.standins.fightingice import CHARACTERS, kestrel_plan, lively_fight
from tests.standins.fightingice4 import SCRIPT_FRAMES, keys_used


def started(folder, opponent="jar:Steady", **choices):
    return closing(open_game(kestrel_plan(opponent, game_dir=folder, **choices)))


def counting_keys(frame):
    return frame + 1, 127 - frame


def script_for(game):
    return [described(fight, game.setup.matchup) for fight in lively_fight(game.setup.matchup)]


@pytest.mark.parametrize(("opponent", "side"), [("jar:Steady", 1), ("random", 0)])
def test_lock_step_keeps_the_15_frame_delay_although_the_game_keeps_freezing(opponent, side, game4, caplog):
    ours = [side == each or opponent == "random" for each in (0, 1)]
    with started(game4, opponent, agent_side=side) as game:
        script = script_for(game)
        for round_ in (1, 2):
            result = game.play_round(witness := Witness(game, counting_keys))
            assert result == RoundResult(
                tuple(player["hp"] for player in script[-1]["players"]), SCRIPT_FRAMES, False
            )
            assert witness.frames == list(range(SCRIPT_FRAMES))
            assert [tick.seen for tick in witness.ticks] == [None] * 14 + script[:-14]
            assert all(tick.shown == tick.seen for tick in witness.ticks)
            assert [tick.in_control[side] for tick in witness.ticks] == [
                frame["players"][side]["control"] for frame in script
            ]
            used = [keys_used(game4)[round_, frame] for frame in range(SCRIPT_FRAMES)]
            assert [keys[side] for keys in used] == [
                0,
                *(counting_keys(n)[side] for n in witness.frames[:-1]),
            ]
            known = [
                tuple(key if is_ours else None for key, is_ours in zip(keys, ours, strict=True))
                for keys in used
            ]
            assert [tick.keys for tick in witness.ticks[14:]] == known[:-14]
    assert any(frame["projectiles"] for frame in script[:-14])
    assert not caplog.messages


def test_real_time_counts_skipped_frames_and_waits_out_a_break(game4):
    with started(game4, "human", speed=1) as game:
        script = script_for(game)
        for round_ in (1, 2):
            time.sleep(0.3)  # the break, in which the stand-in would otherwise get well into a round
            assert not any(played == round_ for played, _ in keys_used(game4))
            game.play_round(witness := Witness(game, at={0: lambda: time.sleep(0.3)}))
            assert (
                len(witness.ticks) + sum(tick.late_frames for tick in witness.ticks) == witness.frames[-1] + 1
            )
            assert all(tick.seen == script[tick.frame - 14] for tick in witness.ticks if tick.frame >= 14)
            assert len(witness.ticks) < SCRIPT_FRAMES
    assert {p2 for _, p2 in keys_used(game4).values()} == {-1}  # the keyboard's


@pytest.mark.parametrize(("opponent", "games"), [("jar:Steady", 2), ("human", 1)])
def test_the_game_is_started_afresh_when_a_log_that_may_be_pruned_is_long(
    opponent, games, game4, monkeypatch
):
    monkeypatch.setattr(game_module, "_FRAMES_PER_LOG", 2 * SCRIPT_FRAMES)
    jvms = []
    with started(game4, opponent) as game:
        for _ in range(4):
            game.play_round(witness := Witness(game))
            assert witness.frames[-1] > 14
            jvms += jvms_under()
    assert len(set(jvms)) == games
    assert have_ended(jvms)


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("stall", "stopped sending frames"),
        ("exit", "has exited|link .* broke"),
        ("crash", "crashed.*Out of order"),
    ],
)
def test_a_failing_game_is_lost_with_its_cause_and_leaves_no_jvm(
    fault, complaint, game4, monkeypatch, shorten_timeout
):
    monkeypatch.setenv("STANDIN_FAULT", fault)
    with started(game4) as game:
        (jvm,) = jvms_under()
        with pytest.raises(GameLostError, match=complaint):
            game.play_round(Witness(game, at={29: shorten_timeout} if fault == "stall" else {}))
    assert have_ended([jvm])


def test_both_gateways_want_a_token_which_is_never_shown(game4, monkeypatch, caplog, capfd):
    monkeypatch.setattr(link.secrets, "token_hex", lambda: "5ec2e7")
    caplog.set_level(logging.DEBUG)
    is_obeyed = stranger()
    with started(game4) as game:
        assert is_obeyed() == (False, False)
        assert game.play_round(Witness(game)).frames == SCRIPT_FRAMES
        (jvm,) = jvms_under()
        assert "5ec2e7" not in f"{jvm.cmdline()} {jvm.environ()}"
    assert "game: 'Python'" in caplog.text
    assert "5ec2e7" not in f"{caplog.text} {capfd.readouterr()}"


def test_without_py4js_own_jar_the_game_plays_unlocked_with_a_warning(game4, monkeypatch, caplog):
    monkeypatch.setattr(gateway_lock, "find_jar_path", lambda: "absent.jar")
    monkeypatch.setattr(game_module, "jar_with_tokens", gateway_lock.jar_with_tokens.__wrapped__)
    is_obeyed = stranger()
    with started(game4) as game:
        assert is_obeyed() == (True, True)
        assert game.play_round(Witness(game)).frames == SCRIPT_FRAMES
    assert "any program on this computer" in caplog.text


def test_a_game_that_dies_at_the_start_is_quoted(game4, monkeypatch):
    monkeypatch.setenv("STANDIN_FAULT", "no-start")
    with pytest.raises(GameLostError, match="No screen"):
        started(game4)


def test_a_dead_java_ai_is_reported_with_others_to_pick(game4):
    with (
        started(game4, "jar:fragile") as game,
        pytest.raises(UserError, match=r"Fragile died.*jar:TOVOR") as caught,
    ):
        game.play_round(Witness(game))
    assert not isinstance(caught.value, GameLostError)  # opening the game again would not help


def test_ctrl_c_passes_through_quietly_and_leaves_no_jvm(game4, caplog):
    with started(game4) as game:
        (jvm,) = jvms_under()
        with pytest.raises(KeyboardInterrupt):
            game.play_round(Witness(game, at={20: interrupt}))
        with pytest.raises(GameLostError, match="broken off"):
            game.play_round(Witness(game))
    assert have_ended([jvm])
    assert not caplog.messages


@pytest.fixture
def running_game4(game4):
    installation, address = inspect_game(game4), ("127.0.0.1", free_port())
    command = [*java_command(installation, find_java(installation)), "--py4j", "--port", str(address[1])]
    with subprocess.Popen(command, cwd=game4, stderr=subprocess.DEVNULL) as jvm:
        while jvm.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(address) == 0:
                    break
            time.sleep(0.05)
        yield {"connect": address, "rules": "4.5", "game_dir": game4}
        jvm.kill()


def test_a_joined_game_is_left_fit_to_be_joined_again(running_game4):
    with (
        closing(open_game(kestrel_plan("jar:Steady", **running_game4))) as game,
        pytest.raises(KeyboardInterrupt),
    ):
        game.play_round(Witness(game, at={25: interrupt}))
    with closing(open_game(kestrel_plan("jar:Steady", **running_game4))) as game:
        game.play_round(witness := Witness(game))
    assert witness.frames == list(range(60))


def test_a_dead_java_ai_is_noticed_in_a_joined_game_too(running_game4):
    plan = kestrel_plan("jar:Fragile", **running_game4)
    with closing(open_game(plan)) as game, pytest.raises(UserError, match="Fragile died"):
        game.play_round(Witness(game))


def test_an_address_with_no_game_says_how_to_start_one():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(GameLostError, match=r"No FightingICE 4\.5 answers.*--py4j"):
            open_game(kestrel_plan(connect=unused.getsockname(), rules="4.5", characters=CHARACTERS))
