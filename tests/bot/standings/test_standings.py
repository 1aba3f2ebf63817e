import json
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from bot.chat.events import Removal
from bot.crowd.events import Vote
from bot.show.show import Show
from bot.snapshots import snapshot_of
from bot.standings.keeper import StandingsKeeper
from bot.standings.points import Award
from bot.standings.store import NIGHT_GAP, Store, standings_file
from common.leaderboard import Callout, Standing
from common.model import UltimateOutcome
from overlays.snapshot import as_state
from tests.bot.show.shows import P1_WINS, P2_WINS, begin, chat, command, config_of, order, play
from tests.bot.show.test_one_count import vote_until_full
from tests.standins.obs import wait_for
from tests.stored import FORMATS

FIXTURE = FORMATS / "standings-1.sqlite3"


@contextmanager
def running(kind="live", channel="streamer"):
    show = Show(replace(config_of(kind), channel=channel))
    with closing(StandingsKeeper(show)) as keeper:
        show.listeners.append(keeper.listen)
        yield show, keeper


@pytest.fixture
def points(crowdfight):
    def read(*words):
        return {
            row["name"]: row["points"] for row in json.loads(crowdfight("standings", "--json", *words).out)
        }

    return read


def next_callout(show, keeper):
    show.advance(show.time + 3)
    wait_for(lambda: keeper.leaderboard().callout)
    return keeper.leaderboard().callout


def test_points_are_for_taking_part_and_backing_the_winner_early_and_never_for_typing_more(points):
    with running() as (show, keeper):
        chat(show, early="!cheer", spam="!cheer", loser="!jeer", turncoat="!jeer")
        begin(show)
        show.advance(30)
        chat(show, half="!cheer", turncoat="!cheer")
        for _ in range(50):
            chat(show, spam="!cheer")
        show.advance(60)
        show.end_round(P1_WINS)
        wait_for(lambda: keeper.leaderboard().tonight)
        assert keeper.leaderboard().best_backer in ("Early", "Spam")
    assert points() == {"Early": 40, "Spam": 40, "Half": 30, "Turncoat": 30, "Loser": 10}


def test_an_underdog_an_ultimate_and_a_streak_earn_more(points):
    with running() as (show, _):
        chat(show, ann="!cheer", bo="!cheer", cy="!jeer")
        begin(show)
        vote_until_full(show, cy="!jeer")
        show.follow(UltimateOutcome(1, 75, landed=True))
        show.end_round(P2_WINS)
        for result in (P2_WINS, P2_WINS, P1_WINS, P2_WINS):
            chat(show, cy="!jeer")
            show.advance(show.time + 1)
            play(show, result)
    assert points()["Cy"] == (10 + 60 + 25) + 45 + 50 + 10 + 40


@pytest.mark.parametrize("kind", ["rehearsal", "replay"])
def test_simulated_and_replayed_viewers_are_ranked_on_screen_and_never_stored(kind):
    with running(kind) as (show, keeper):
        chat(show, ann="!cheer")
        play(show)
        wait_for(lambda: keeper.leaderboard().all_time)
    assert not standings_file().exists()


def test_a_newcomer_is_welcomed_once_and_rank_is_answered():
    with running() as (show, keeper):
        chat(show, ann="!cheer")
        assert next_callout(show, keeper) == Callout("welcome", "Ann")
        chat(show, bo="!rank")
        assert next_callout(show, keeper) == Callout("unranked", "Bo")
        play(show)
    with running() as (show, keeper):
        chat(show, ann="!jeer", cy="!cheer")
        assert next_callout(show, keeper) == Callout("welcome", "Cy")
        for _ in range(5):
            chat(show, ann="!RANK")
        assert next_callout(show, keeper) == Callout("rank", "Ann", 1, 40)
        show.advance(show.time + 3)
        assert keeper.leaderboard().callout is None


@pytest.mark.parametrize(
    "remove",
    [
        lambda show: show.hear("twitch", Removal(viewer="troll")),
        lambda show: chat(show, troll="!forgetme"),
        lambda show: command(show, "hide_name", name=" @TROLL"),
        lambda show: order(show, "hide troll"),
    ],
)
def test_a_name_that_is_removed_is_gone_from_the_whole_state_and_the_table(points, remove):
    with running() as (show, keeper):

        def shown():
            return json.dumps(as_state(snapshot_of(show, keeper.leaderboard()))).lower()

        chat(show, troll="!cheer", ann="!jeer")
        play(show)
        chat(show, troll="!cheer")
        wait_for(lambda: keeper.leaderboard().best_backer == "Troll" and keeper.leaderboard().tonight)
        remove(show)
        wait_for(lambda: "troll" not in shown())
        play(show)
    assert points() == {"Ann": 10}


def test_forgetme_leaves_no_trace_but_a_time_out_or_a_hidden_name_costs_no_points(points):
    with running() as (show, _):
        chat(show, private_person="!jeer", ann="!jeer", bo="!jeer")
        play(show)
        chat(show, private_person="!forgetme")
        show.hear("twitch", Removal(viewer="ann"))
        order(show, "hide bo")
        chat(show, ann="!jeer", bo="!jeer")
        play(show)
        order(show, "unhide bo")
    assert points() == {"Ann": 20, "Bo": 20}
    assert b"private_person" not in standings_file().read_bytes().lower()


def test_each_channel_and_season_has_its_own_table(points, crowdfight):
    for channel, viewer in (("one", "ann"), ("two", "bo"), ("two", "cy")):
        with running(channel=channel) as (show, _):
            if viewer == "cy":
                command(show, "new_season")
            chat(show, **{viewer: "!jeer"})
            play(show)
    assert [list(points(*words)) for words in ((), ("#One",), ("--season", 1))] == [["Cy"], ["Ann"], ["Bo"]]
    assert "Choose two, one" in crowdfight("standings", "three").err


def test_tonight_ends_after_six_hours_without_a_round():
    with closing(Store(None, "")) as store:
        for now in (10**9, 10**9 + NIGHT_GAP + 1, 10**9 + 2 * NIGHT_GAP):
            store.add_round([Award(("twitch", "ann"), "Ann", 10, won=False)], now)
        assert (store.best(5), store.best_of_night(5)) == ([Standing("Ann", 30, 3)], [Standing("Ann", 20, 2)])
        assert store.best_of_night(5, now=time.time()) == []


def test_a_name_stays_text_in_the_file_and_the_terminal(crowdfight):
    with running() as (show, _):
        chat(show, **{"[red]'); DROP TABLE viewers;\x1b[2J": "!cheer"})
        play(show)
    out = crowdfight("standings").out
    assert ("[Red]'); Drop Table Viewers;\\x1b[2J" in out, "\x1b" in out) == (True, False)


def test_the_stored_format_opens(home, points):
    home.mkdir()
    shutil.copy(FIXTURE, standings_file())
    assert list(points().items()) == [("Ann", 85), ("さくら", 20)]


@pytest.mark.parametrize(("fault", "message"), [("junk", "cannot be read"), ("newer", "Upgrade crowdfight")])
def test_a_file_that_cannot_be_used_is_left_alone_and_the_show_keeps_a_table_of_its_own(
    home, crowdfight, fault, message
):
    home.mkdir()
    ours = FIXTURE.read_bytes()
    data = b"junk" * 999 if fault == "junk" else ours.replace(b"standings/1", b"standings/2")
    standings_file().write_bytes(data)
    with running() as (show, keeper):
        chat(show, bo="!cheer")
        play(show)
        wait_for(lambda: keeper.leaderboard().tonight and keeper.health.state == "degraded")
    assert standings_file().read_bytes() == data
    assert message in crowdfight("standings").err


def test_a_round_waits_for_a_disk_that_refuses_it_and_is_counted_once(points, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with running() as (show, keeper):
        with monkeypatch.context() as patch:
            patch.setattr(Store, "_set_calendar", refuse)
            chat(show, ann="!jeer")
            play(show)
            wait_for(lambda: keeper.health.state == "lost")
        wait_for(lambda: keeper.health.state == "ok")
    assert points() == {"Ann": 10}


def test_a_name_is_hidden_at_once_and_no_stale_table_shows_while_the_file_is_locked():
    with running() as (show, keeper):
        chat(show, rude="!cheer")
        play(show)
        wait_for(lambda: keeper.leaderboard().tonight)
        with closing(sqlite3.connect(standings_file())) as other:
            other.execute("BEGIN EXCLUSIVE")
            order(show, "hide rude")
            assert snapshot_of(show, keeper.leaderboard()).backers == ()
            wait_for(lambda: not keeper.leaderboard().tonight)


def test_forgetme_from_someone_with_no_points_takes_no_time_on_screen():
    with running() as (show, keeper):
        for _ in range(20):
            chat(show, troll="!forgetme")
        chat(show, ann="!rank")
        assert next_callout(show, keeper).name == "Ann"


def test_a_name_with_half_an_emoji_costs_nobody_their_points(points):
    with running() as (show, _):
        show.apply(Vote(0, "1", "half \ud83d", "jeer"))
        chat(show, ann="!jeer")
        play(show)
    assert points() == {"Ann": 10, "half ?": 10}
