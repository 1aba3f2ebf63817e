import json
import os
import shutil
import sqlite3
from contextlib import closing, nullcontext

import pytest

from bot.app.desktop.library import delete_night
from bot.crowd.events import Vote
from bot.records.journal.files import all_journals, latest_journal
from bot.records.report import report_page
from bot.records.standings import ledger, store_file
from bot.records.standings.points import Award
from bot.records.standings.store import NIGHT_GAP, Nights, Payday, Store
from bot.records.standings.store_file import standings_file, store_in_memory
from common.errors import UserError
from common.leaderboard import Callout
from common.model import UltimateOutcome
from tests.bot.records.standings.nights import let_a_day_pass, locked_store, night, points
from tests.bot.show.shows import P1_WINS, begin, chat, command, order, play
from tests.bot.show.test_one_count import vote_until_full
from tests.stored import FORMATS


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(store_file, "_LOCK_SECONDS", 0.01)


def back_a_loser(show, rounds=1, viewer="ann"):
    """Late, for 10 points a round."""
    for _ in range(rounds):
        begin(show)
        show.advance(show.time + 10)
        chat(show, **{viewer: "!jeer"})
        show.rounds.end_round(P1_WINS)


def test_points_are_as_the_lobby_says_and_no_trick_beats_an_early_and_loyal_vote():
    with night() as tonight:
        chat(show := tonight.show, winner="!cheer", retyper="!cheer", loser="!jeer", flipper="!jeer")
        begin(show)
        show.advance(show.time + 5)
        chat(show, delayed="!cheer")
        vote_until_full(show, retyper="!cheer", winner="!cheer")
        show.rounds.follow(UltimateOutcome(0, 75, landed=True))
        chat(show, latecomer="!cheer", flipper="!cheer")
        show.rounds.end_round(P1_WINS)
        assert tonight.state()["verdict"]["best_backer"] in ("Winner", "Retyper")
    assert points() == {
        "Winner": 22,
        "Retyper": 22,
        "Delayed": 22,
        "Loser": 20,
        "Latecomer": 10,
        "Flipper": 10,
    }


@pytest.mark.parametrize("kind", ["rehearsal", "replay"])
def test_simulated_and_replayed_viewers_are_ranked_on_screen_and_never_stored(kind):
    with night(kind) as tonight:
        back_a_loser(tonight.show)
        assert [row["name"] for row in tonight.state()["standings"]["all_time"]] == ["Ann"]
    assert points() == {}


def test_a_newcomer_is_welcomed_once_and_rank_is_answered_as_the_table_has_it():
    with night() as tonight:
        chat(tonight.show, ann="!jeer")
        assert tonight.next_callout() == Callout("welcome", "Ann")
        chat(tonight.show, bo="!rank")
        assert tonight.next_callout() == Callout("unranked", "Bo")
        chat(tonight.show, hidden="!cheer")
        order(tonight.show, "hide hidden")
        play(tonight.show)
    with night() as tonight:
        chat(tonight.show, ann="!jeer", cy="!cheer")
        assert tonight.next_callout() == Callout("welcome", "Cy")
        for _ in range(5):
            chat(tonight.show, ann="!RANK")
        assert tonight.next_callout() == Callout("rank", "Ann", 1, 20)
        assert tonight.next_callout() is None


def test_each_channel_and_season_has_its_own_table(crowdfight):
    for channel, viewer in (("one", "ann"), ("two", "bo"), ("two", "cy")):
        with night(channel=channel) as tonight:
            if viewer == "cy":
                command(tonight.show, "new_season")
            back_a_loser(tonight.show, viewer=viewer)
    for _ in ("as they were paid", "as they are rebuilt"):
        assert [points(), points("#One"), points(season=1)] == [{"Cy": 10}, {"Ann": 10}, {"Bo": 10}]
        assert "Choose two, one" in crowdfight("standings", "three").err
        standings_file().unlink()


def test_a_renamed_channel_keeps_its_table(crowdfight):
    for channel, its_id in (("before", "7"), ("other", "8"), ("after", "7")):
        with night(channel=channel) as tonight:
            tonight.show.note_channel(its_id)
            back_a_loser(tonight.show)
    assert [points(), points("after"), points("other")] == [{"Ann": 20}, {"Ann": 20}, {"Ann": 10}]
    assert "Choose after, other" in crowdfight("standings", "three").err


def test_tonight_ends_after_six_hours_without_a_round():
    store, awards = store_in_memory(), [Award(Vote(0, "1", "Ann", "cheer"), 10, won=False)]
    for utc in (10**9, 10**9 + NIGHT_GAP + 1, 10**9 + 2 * NIGHT_GAP):
        store.pay("", Payday("show", utc, utc, awards))
    nights = [[row[1:] for row in store.best_of(Nights("", 1, each, each))] for each in (1, 2)]
    assert ([row[1:] for row in store.best("", 1)], nights) == ([(30, 3)], [[(10, 1)], [(20, 2)]])


def test_a_reports_points_are_the_tables_of_its_night():
    for rounds in (2, 3):
        with night() as tonight:
            for _ in range(rounds):
                chat(tonight.show, ann="!cheer")
                tonight.show.advance(tonight.show.time + 1)
                play(tonight.show)
        let_a_day_pass()
    assert (points(), points(tonight=True)) == ({"Ann": 110}, {"Ann": 66})
    for journal, earned in zip(sorted(all_journals(), key=os.path.getmtime), (44, 66), strict=True):
        assert f'data-column="Points">{earned}<' in report_page(journal)


@pytest.mark.parametrize("fault", ["kill", "lock", "damage", "deletion", "copy"])
def test_each_round_is_paid_exactly_once_whatever_befalls_the_store(home, fault):
    with night(is_killed=fault == "kill") as tonight:
        back_a_loser(tonight.show)
        tonight.work()
        with locked_store() if fault == "lock" else nullcontext():
            if fault == "damage":
                standings_file().write_bytes(bytes(100) + standings_file().read_bytes()[100:])
            elif fault == "deletion":
                standings_file().unlink()
            back_a_loser(tonight.show, 2)
            if fault != "kill":
                state = tonight.state()["standings"]["tonight"]
                assert [row["points"] for row in state] == ([] if fault == "lock" else [30])
    if fault == "copy":
        shutil.copy(latest_journal(), latest_journal().with_stem(f"{latest_journal().stem} - Copy"))
    assert points() == {"Ann": 30}
    with night() as tonight:
        back_a_loser(tonight.show)
    assert points() == {"Ann": 40}
    assert len(list(home.glob("standings-damaged-*.sqlite3"))) == (fault == "damage")


def test_a_round_waits_for_a_disk_that_refuses_it(monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with night() as tonight:
        with monkeypatch.context() as patch:
            patch.setattr(Store, "_add", refuse)
            back_a_loser(tonight.show)
            tonight.work()
            assert tonight.keeper.upkeep.health.state == "lost"
        assert [row["points"] for row in tonight.state()["standings"]["tonight"]] == [10]
        assert tonight.keeper.upkeep.health.state == "ok"


def test_a_read_only_file_is_listed_with_the_points_that_it_lacks(monkeypatch):
    with night(is_killed=True) as tonight:
        back_a_loser(tonight.show)
    connect, before = sqlite3.connect, standings_file().read_bytes()
    with monkeypatch.context() as patch:  # root may write any file
        patch.setattr(os, "access", lambda *_: False)
        patch.setattr(
            sqlite3,
            "connect",
            lambda path, **_: connect(f"file:{path}?mode=ro" if path != ":memory:" else path, uri=True),
        )
        assert (points(), standings_file().read_bytes()) == ({"Ann": 10}, before)
    assert points() == {"Ann": 10}


def test_a_journal_that_is_paid_is_not_read_again(monkeypatch):
    with night() as tonight:
        back_a_loser(tonight.show)
    monkeypatch.setattr(ledger, "Ledger", None)
    assert points() == {"Ann": 10}


def test_a_deleted_night_takes_its_report_along_and_leaves_its_points():
    with night(is_killed=True) as tonight:
        back_a_loser(tonight.show)
        with pytest.raises(UserError, match="End its show"):
            delete_night(tonight.journal.path.name)
    tonight.journal.path.with_suffix(".html").touch()
    delete_night(tonight.journal.path.name)
    assert (list(tonight.journal.path.parent.iterdir()), points()) == ([], {"Ann": 10})


def test_a_name_stays_text_in_the_file_and_the_terminal(crowdfight):
    with night() as tonight:
        back_a_loser(tonight.show, viewer="[red]'); DROP TABLE viewers;\x1b[2J")
    out = crowdfight("standings").out
    assert ("[Red]'); Drop Table Viewers;\\x1b[2J" in out, "\x1b" in out) == (True, False)


def test_a_name_with_half_an_emoji_costs_nobody_their_points():
    with night() as tonight:
        tonight.show.apply(Vote(1, "1", "half \ud83d", "jeer"))
        back_a_loser(tonight.show)
    assert points() == {"Ann": 10, "half ?": 20}


@pytest.mark.parametrize("version", [1, 2])
def test_each_stored_format_opens(home, crowdfight, version):
    home.mkdir()
    shutil.copy(FORMATS / f"standings-{version}.sqlite3", standings_file())
    rows = json.loads(crowdfight("standings", "--json").out)
    assert [(row["name"], row["points"]) for row in rows if row["name"] != "Rude"] == [
        ("Ann", 85),
        ("さくら", 20),
    ]
    assert len(rows) == {1: 2, 2: 3}[version]  # the first also holds that Rude is hidden


def test_a_newer_releases_file_is_left_alone(home, crowdfight):
    with night(), closing(sqlite3.connect(standings_file())) as db, db:
        db.execute("UPDATE about SET format = 'crowdfight-standings/9'")
    before = standings_file().read_bytes()
    with night() as tonight:
        back_a_loser(tonight.show)
    assert (standings_file().read_bytes(), tonight.keeper.upkeep.health.state) == (before, "lost")
    assert "Upgrade crowdfight" in crowdfight("standings").err
