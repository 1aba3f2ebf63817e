import socket
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from agents.engine.constants import Key
from agents.games.fightingice.v7 import game as game_module
from agents.games.fightingice.v7.schema import Buttons, Greeting, MatchRequest
from agents.games.open_game import open_game
from agents.match import Match
from agents.plan import Entrant
from agents.traces.checking import check_trace
from agents.traces.recording import RecordingFolder
from common.errors import GameLostError, SettingsError
from common.model import RoundResult
from tests.agents.games.fightingice.watching import Witness, described, interrupt
from tests.agents.plans import one_steered
from tests.standins.fightingice import (
    CHARACTERS,
    kestrel_plan,
    kestrel_setup,
    lively_keys,
    write_free_shooter,
)
from tests.standins.fightingice7 import FAULTY_FRAME, ReplayedGame, StandInGame, read_capture


@contextmanager
def joined(opponent="jar:TOVOR", *, folder=CHARACTERS, plan=None, matchup=None, **behaviour):
    choices = plan or {}
    with StandInGame(
        kestrel_setup(folder=folder, **choices).matchup if matchup is None else matchup, **behaviour
    ) as server:
        plan = kestrel_plan(opponent, connect=server.address, characters=folder, **choices)
        with closing(open_game(plan)) as game:
            yield game, server


@pytest.fixture
def long_breaks(monkeypatch):
    monkeypatch.setattr(game_module, "_SECONDS_BETWEEN_ROUNDS", -1)


def test_players_see_the_frame_of_14_before_and_pages_the_newest(tmp_path, caplog):
    folder = write_free_shooter(tmp_path / "characters")
    keys = lively_keys(301, 0)
    with joined(folder=folder, plan={"round_frames": 300}, outsider_keys=lively_keys(300, 1)) as (
        game,
        server,
    ):
        result = game.play_round(witness := Witness(game, lambda frame: (keys[frame + 1], 0)))
    truth = [described(fight, game.setup.matchup) for fight in server.fights]
    assert [tick.shown for tick in witness.ticks] == truth
    assert [tick.seen for tick in witness.ticks] == [None] * 14 + truth[:-14]
    assert [tick.keys for tick in witness.ticks] == [(own, None) for own in keys[:300]]
    assert [tick.in_control[0] for tick in witness.ticks] == [each["players"][0]["control"] for each in truth]
    assert result == RoundResult(witness.ticks[-1].hp, 300, False)
    assert min(result.hp) < 0
    assert any(each["projectiles"] for each in truth)
    assert not caplog.messages


@pytest.mark.parametrize("rounds_per_match", [1, 3])
def test_recordings_of_two_agents_pass_the_check_round_after_round(rounds_per_match, tmp_path):
    with StandInGame(kestrel_setup().matchup, rounds=rounds_per_match) as server:
        plan = kestrel_plan(connect=server.address, characters=CHARACTERS)
        with Match(plan, record=RecordingFolder(tmp_path / "rounds").keep) as match:
            for number in range(4):
                match.play_round(number, lambda frame: 0)
    assert [check_trace(path, None) for path in (tmp_path / "rounds").iterdir()] == [(60, None)] * 4


def test_a_match_is_asked_for_only_when_a_round_is_to_be_played():
    with joined("human", plan={"agent_side": 1}) as (game, server):
        assert server.requests == []
        game.play_round(Witness(game))
        assert [(each.p1, each.p2, each.matches) for each in server.requests] == [
            ("KeyBoard", "crowdfight-P2", 1)
        ]


def test_a_key_still_held_from_the_round_before_belongs_to_frame_0():
    with joined(rounds=2) as (game, _):
        game.play_round(lambda tick: (Key.D, 0))
        game.play_round(witness := Witness(game))
    assert witness.ticks[0].keys == (Key.D, None)


def test_skipped_frames_count_as_late_and_make_a_changed_key_unknown():
    with joined(dropped={(1, 21), (1, 22), (1, 41)}) as (game, _):
        game.play_round(witness := Witness(game, lambda frame: (Key.D if frame >= 20 else 0, 0)))
    late = [(tick.frame, tick.late_frames, tick.keys[0]) for tick in witness.ticks if tick.late_frames]
    assert late == [(23, 2, None), (42, 1, Key.D)]


@pytest.mark.usefixtures("long_breaks")
def test_a_game_that_waited_through_the_break_is_played_from_frame_0(caplog):
    with joined(rounds=2) as (game, _):
        game.play_round(Witness(game))
        game.play_round(witness := Witness(game))
    assert witness.frames == list(range(60))
    assert not caplog.messages


@pytest.mark.usefixtures("long_breaks")
@pytest.mark.parametrize(("missed", "first_served"), [(40, 40), (60, 0)])
def test_a_frame_that_went_stale_during_the_break_is_not_served(missed, first_served, caplog):
    with joined(rounds=2, dropped={(2, frame) for frame in range(1, missed)}) as (game, _):
        game.play_round(Witness(game))
        game.play_round(witness := Witness(game))
    assert witness.frames == list(range(first_served, 60))
    assert "-r 1" in caplog.text


@pytest.mark.parametrize("dropped", [(), {(1, 58), (1, 59)}])
def test_a_result_that_never_comes_is_worked_out_from_the_last_frame(dropped):
    with joined(fault="no-result", dropped=dropped, plan={"start_hp": 90}) as (game, _):
        assert game.play_round(Witness(game)) == RoundResult((90, 90), 60, False)


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ("stall", "stopped sending frames.*TOVOR died"),
        ("half-a-frame", "stopped sending frames"),
        ("reset", "reset the connection"),
        ("close", "closed the connection"),
        ("goodbye", "goodbye in the middle of a round"),
        ("gibberish", "is not FightingICE 7"),
    ],
)
def test_a_failing_game_is_lost_with_its_cause(fault, complaint, shorten_timeout):
    with joined(fault=fault, plan={"round_frames": 300}) as (game, _):
        witness = Witness(game, at={FAULTY_FRAME - 1: shorten_timeout} if "stopped" in complaint else {})
        with pytest.raises(GameLostError, match=complaint):
            game.play_round(witness)
    assert witness.frames == list(range(FAULTY_FRAME))


def test_an_address_with_no_game_says_how_to_start_one():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        game = open_game(kestrel_plan(connect=unused.getsockname(), characters=CHARACTERS))
        with pytest.raises(GameLostError, match=r"No FightingICE 7 answers.*--pyftg-mode"):
            game.play_round(Witness(game))


def test_a_game_that_is_not_ready_yet_is_asked_again():
    with joined(refusals=["The game is not ready for running the game."] * 2) as (game, _):
        assert game.play_round(Witness(game)).frames == 60


def test_a_game_at_its_menu_is_refused_with_the_flag_it_lacks():
    with (
        joined(refusals=["The game is not in auto mode."]) as (game, _),
        pytest.raises(SettingsError, match="pyftg"),
    ):
        game.play_round(Witness(game))


def test_leaving_mid_round_resets_the_connection_because_a_close_would_freeze_the_game():
    with joined() as (game, server):
        with pytest.raises(KeyboardInterrupt):
            game.play_round(Witness(game, at={20: interrupt}))
        with pytest.raises(GameLostError, match="broken off"):
            game.play_round(Witness(game))
        game.close()
        server.wait()
    assert isinstance(server.ending, ConnectionResetError)


UNEVEN = {"start_hp": 400, "opponent_hp": 480}


@pytest.mark.parametrize(
    ("its", "ours", "advice"),
    [
        ({"start_hp": 400}, {}, "--mode hp --hp 400"),
        ({"round_frames": 90}, {}, "--round-seconds 1.5"),
        ({"start_hp": 400}, UNEVEN, "--limithp 400 480"),
        (UNEVEN, {"start_hp": 400}, "--limithp 400 400"),
    ],
)
def test_a_game_started_with_other_settings_is_followed_with_one_warning(its, ours, advice, caplog):
    matchup = kestrel_setup(**its).matchup
    with joined(matchup=matchup, plan=ours) as (game, _):
        for _ in range(2):
            game.play_round(Witness(game))
    assert game.setup.matchup == matchup
    assert [advice in message for message in caplog.messages] == [True]


def test_the_captured_match_of_the_real_game_is_read_and_answered_alike(shared, caplog):
    run, player = (
        read_capture(shared / f"fightingice/wire/{name}-7.1.jsonl.gz") for name in ("run-game", "player")
    )
    sent = [data[4:] for direction, kind, data in run + player if (direction, kind) == ("to_game", "message")]
    buttons = iter(map(Buttons.FromString, sent[2:]))

    def captured_keys(frame):
        pressed = next(buttons)
        return sum(key for key in Key if getattr(pressed, key.name)), 0

    plan = one_steered(
        agent=Entrant("random"), opponent=Entrant("jar:Sparring"), start_hp=400, round_frames=240
    )
    with ReplayedGame(run, player) as server:
        plan = replace(plan, connect=server.address, characters=shared / "fightingice/characters")
        with closing(open_game(plan)) as game:
            for _ in range(2):
                assert game.play_round(witness := Witness(game, captured_keys)) == RoundResult(
                    (400, 385), 240, False
                )
                assert witness.frames == list(range(240))
                assert [tick.seen for tick in witness.ticks[14:]] == [
                    tick.shown for tick in witness.ticks[:-14]
                ]
            server.wait()
    run_opcode, request, play_opcode, greeting, *answers = server.heard
    assert (run_opcode, play_opcode, answers) == (run[0][2], player[0][2], sent[2:])
    assert request == sent[0].replace(b"\x07WireBot", b"\x0dcrowdfight-P1")
    assert MatchRequest.FromString(request).p2 == "Sparring"
    assert Greeting.FromString(greeting).is_p1 == Greeting.FromString(sent[1]).is_p1
    assert not caplog.messages  # so the engine could account for every frame
