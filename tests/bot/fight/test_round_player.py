import threading
from collections import deque
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import pytest

from agents import match
from agents.engine.constants import Key
from agents.games.built_in import BuiltInGame
from agents.hits import pictures_of
from agents.traces.reading import read_trace
from agents.traces.recording import BackgroundRecorder, RecordingFolder
from bot.fight.messages import CrashError, FramePlayed, GameReady
from bot.fight.round_player import RoundPlayer
from bot.fight.worker import Gamepad
from common.coaching import Coaching
from common.errors import GameLostError, SettingsError
from common.model import UltimateOutcome
from tests.bot.show.shows import config_of


def against(opponent):
    options = config_of(
        agent="random", opponent=opponent, opponent_character="ROOK", round_seconds=0.5, seed=1
    ).options
    plan = options.round_of(options.lineup.pair, 1)
    return replace(plan, fight=replace(plan.fight, speed=None))


@pytest.fixture
def games(monkeypatch):
    """Those that were opened for whole rounds. Give one a `failure` for its next round."""
    opened = []

    class Game(BuiltInGame):
        failure, is_closed = None, False

        def __init__(self, plan):
            super().__init__(plan)
            opened.extend([self] * (plan.round_frames == 30))

        def play_round(self, answer):
            if self.failure:
                raise self.failure
            return super().play_round(answer)

        def close(self):
            self.is_closed = True

    monkeypatch.setattr(match, "open_game", Game)
    return opened


@pytest.fixture
def player():
    return RoundPlayer(f_at=lambda _: 0.0, orders=deque(), report=lambda _: None)


def test_neither_another_opponent_nor_a_refused_one_costs_the_open_game(games, player):
    player.play(against("random"))
    with pytest.raises(SettingsError, match="control page"):
        player.play(against("human"))
    assert player.play(against("rulebot-1")).frames == 30
    assert [game.is_closed for game in games] == [False]


@pytest.mark.parametrize(
    ("failure", "kind", "text"),
    [
        (GameLostError("It closed."), GameLostError, "It closed"),
        (KeyError("hp"), CrashError, "KeyError: 'hp'"),
    ],
)
def test_a_failure_is_a_sentence_and_the_next_round_gets_a_new_game(games, player, failure, kind, text):
    player.play(against("random"))
    games[0].failure = failure
    with pytest.raises(kind, match=text):
        player.play(against("random"))
    player.play(against("random"))
    assert [game.is_closed for game in games] == [True, False]


def test_a_disk_that_hangs_delays_no_round_and_few_recordings_wait_for_it(tmp_path, monkeypatch, caplog):
    answers = threading.Event()
    monkeypatch.setattr("os.fsync", lambda _: answers.wait())
    with closing(BackgroundRecorder()) as recorder:

        def record(recording):
            recorder.keep(recording, RecordingFolder(tmp_path / "rounds"))

        player = RoundPlayer(f_at=lambda _: 0.0, orders=deque(), report=lambda _: None, record=record)
        for _ in range(5):
            player.play(against("random"))
        answers.set()
    assert len(list((tmp_path / "rounds").iterdir())) == 4
    assert caplog.messages == ["A round was not recorded, because the disk does not keep up."]


def test_pictures_are_the_recordings_lines_with_their_events_and_each_is_made_once(tmp_path, monkeypatch):
    plan, reports = against("random"), []
    monkeypatch.setattr(match, "describe_fight", describe := Mock(wraps=match.describe_fight))
    RoundPlayer(
        f_at=lambda _: 0.0,
        orders=deque(),
        report=reports.append,
        keyboard=lambda: 0,
        record=RecordingFolder(tmp_path).keep,
    ).play(replace(plan, fight=replace(plan.fight, round_frames=300)))
    pictures = [each.picture for each in reports if isinstance(each, FramePlayed)]
    lines = list(read_trace(tmp_path / "round-0001.jsonl.gz")[1])
    assert pictures == list(pictures_of(lines))
    assert any(each["events"] for each in pictures)
    assert "events" not in lines[-1]
    assert describe.call_count == 1 + 300  # the header, and the frames


def test_a_tap_shorter_than_a_frame_lasts_a_frame():
    pad = Gamepad()
    for keys in (Key.R, Key.R | Key.A, Key.R):
        pad.hold(keys)
    assert [pad.next_frame(), pad.next_frame()] == [Key.R | Key.A, Key.R]
    pad.hold(0)
    assert pad.next_frame() == 0


def test_a_coached_round_obeys_its_orders_and_reports_the_ultimate():
    orders, events = deque(), []

    def report(event):
        events.append(event)
        if isinstance(event, GameReady):
            orders.append(Coaching(("block", "throw"), (0, 100), 900, ultimate=1))

    plan = against("random")
    fight = replace(plan.fight, is_coached=True, start_hp=100, round_frames=900)
    result = RoundPlayer(f_at=lambda _: 1.0, orders=orders, report=report).play(replace(plan, fight=fight))
    assert result.hp == (0, 100)
    assert UltimateOutcome(1, 75, landed=True) in events
