from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from bot.app.opening import open_show, start_journal
from bot.cli.closing import closing_lines
from bot.crowd.events import Pause, Pin, Resume
from bot.records.journal.files import latest_journal
from common.errors import SettingsError, UserError
from common.model import Override, Score, Sound, Tuning
from tests.bot.show.shows import P1_WINS, P2_WINS, chat, choose, config_of, order, play, state


@contextmanager
def running(**settings):
    config = config_of(**settings)
    with closing(start_journal(config)) as journal:
        yield open_show(config, journal)


@pytest.fixture
def changed_live(caplog):
    caplog.set_level("INFO")
    with running(window=20) as show:
        show.apply(Pause(0))
        choose(show, window=12, quorum=5, gain=1.5, opponent="eai")
        play(show)


@pytest.mark.usefixtures("changed_live")
def test_the_score_the_pause_the_tuning_and_the_opponent_return_through_any_number_of_restarts(caplog):
    for _ in range(3):
        caplog.clear()
        with running() as show:
            assert (show.board.contest.score, show.crowd.override) == (Score(agent=1, cheers=1), Override())
            assert show.crowd.tuning == Tuning(window=12, quorum=5, gain=1.5)
            assert (show.rounds.next_round().number, show.rounds.next_round().corners[1].player) == (2, "eai")
        assert caplog.messages == [
            "Resumed from before the restart: "
            "--gain 1.5, --opponent eai, --quorum 5, --show duel, --window 12; "
            "the series, at Nova 1 to Rook 0; "
            "the pause in voting, until `!fight resume` or Open on the control page."
        ]


@pytest.mark.usefixtures("changed_live")
def test_a_setting_that_is_given_wins_even_if_it_is_the_default():
    with running(window=30, opponent="mctsai") as show:
        assert (show.crowd.tuning, show.options.lineup.pair[1].player) == (
            Tuning(window=30, quorum=5, gain=1.5),
            "mctsai",
        )


@pytest.mark.usefixtures("changed_live")
def test_the_score_follows_the_agent_to_the_other_side_and_rounds_counts_this_run():
    with running(side=2, rounds=1) as show:
        play(show)
        assert (show.board.contest.score, show.rounds.has_rounds_left) == (Score(1, 1, 0, 1, 1), False)
    with running() as show:
        assert show.board.contest.score == Score(1, 1, 0, 1, 1)


@pytest.mark.parametrize(
    ("orders", "override"), [([Pin(0, "jeer", 40)], Override("jeer", 40)), ([Pause(0), Resume(0)], None)]
)
def test_only_the_last_order_stands(orders, override):
    with running() as show:
        for each in orders:
            show.apply(each)
    with running() as show:
        assert show.crowd.override == override


@pytest.mark.usefixtures("changed_live")
def test_no_failed_start_costs_what_was_changed_live():
    Path("file").touch()
    with pytest.raises(UserError, match="Cannot record"), running(record="file"):
        pass
    start_journal(config_of()).close()  # as on Ctrl-C while the journal is read
    with running(character="NOPE") as show:
        show.rounds.next_round()
        show.rounds.fail_round(SettingsError("There is no character NOPE."))
    with running() as show:
        assert (show.crowd.override, show.crowd.tuning.window, show.options.lineup.pair[1].player) == (
            Override(),
            12,
            "eai",
        )


def test_the_agent_that_was_chosen_live_returns_unless_one_is_given():
    with running() as show:
        choose(show, agent="rsfai")
    with running() as show:
        assert show.rounds.next_round().corners[0].player == "rsfai"
    with running(agent="gbeai") as show:
        assert show.rounds.next_round().corners[0].player == "gbeai"


@pytest.mark.usefixtures("changed_live")
def test_a_refused_opponent_does_not_return():
    with running() as show:
        show.rounds.next_round()
        show.rounds.fail_round(SettingsError("Not eai."))
        play(show)
    with running() as show:
        assert show.options.lineup.pair[1].player == "natural"


def test_a_flag_of_the_last_run_is_no_live_change_and_does_not_return():
    with running(window=5, opponent="human") as show:
        play(show)
    with running() as show:
        assert (show.crowd.tuning, show.options.lineup.pair[1].player) == (Tuning(per_round=True), "natural")


def test_a_tournament_resumes_in_the_middle_of_its_final_whichever_way_it_was_chosen():
    with running() as show:
        choose(show, show="tournament")
        for result in (P1_WINS, P1_WINS, P2_WINS, P2_WINS, P2_WINS):
            play(show, result)
        before = state(show)["match"] | {"round": 2}
    for _ in range(2):
        with running() as show:
            assert state(show)["match"] == before
            assert [corner.name for corner in show.rounds.next_round().corners] == ["Nova", "Jinx"]


def test_a_new_score_a_hold_and_a_window_of_the_round_outlast_a_restart():
    with running(window=30) as show:
        play(show)
        order(show, "newscore")
        order(show, "hold")
        choose(show, window="round", quorum=3, gain=1)
    with running() as show:
        now = state(show)
        assert (now["match"]["wins"]["agent"], now["round"]["number"], now["stage"]["hold"]) == (
            0,
            2,
            "order",
        )
        assert now["voting"]["per_round"]


def test_the_nights_summary_gives_no_fighter_of_a_tournament_the_wins_of_another():
    with running(tournament=True, first_to=1) as show:
        for _ in range(2):
            play(show)
    assert closing_lines(latest_journal())[0].startswith("2 rounds among 4 fighters")


def test_a_resumed_match_of_a_person_gives_them_the_cheers_in_the_journal_too(crowdfight):
    settings = {"tournament": True, "opponent": "human", "first_to": 1}
    with running(**settings) as show:
        play(show)
    with running(**settings) as show:
        chat(show, ann="!cheer")
        show.advance(2)
        assert show.f() == 1 / 3
    assert crowdfight("rates", latest_journal()).out.split()[-1].endswith(",0.3333")


@pytest.mark.parametrize("settings", [{"tournament": True}, {"first_to": 5}])
def test_a_restart_with_another_kind_of_match_has_a_score_of_its_own(settings):
    with running() as show:
        for _ in range(3):
            play(show)
    for _ in range(2):
        with running(**settings) as show:
            assert (show.board.contest.wins, show.board.contest.matches) == ((0, 0), 0)


def test_the_chosen_character_and_the_sound_return_unless_they_are_given():
    with running() as show:
        choose(show, character="JINX")
        choose(show, effects_volume=10, crowd_volume=20, music_volume=30, mute=True)
    with running() as show:
        assert (show.rounds.next_round().corners[0].name, show.options.settings.sound) == (
            "Jinx",
            Sound(10, 20, 30, muted=True),
        )
    with running(character="VESPER", music_volume=70) as show:
        assert (show.rounds.next_round().corners[0].name, show.options.settings.sound) == (
            "Vesper",
            Sound(10, 20, 70, muted=True),
        )
