"""A folder as commit 84c417f left it, in a tournament. Hana is hidden, Bart banned and Fran forgotten."""

import csv
import json
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from bot.records.journal.entries import DatedSecond
from bot.records.journal.files import latest_journal
from bot.records.journal.lines import read_journal
from bot.records.report import report_page
from bot.records.standings.store_file import standings_file
from tests.bot.records.standings.nights import let_a_day_pass, night, points
from tests.bot.show.shows import chat, order, play
from tests.bot.show.test_belt import fight, ready
from tests.stored import FORMATS


@pytest.fixture(autouse=True)
def _released_folder(home):
    shutil.copytree(FORMATS.with_name("folder-84c417f"), home)


def test_no_round_is_paid_again_and_nobody_is_named_who_was_not_to_be():
    journal = latest_journal().read_bytes()
    assert (points(), points(tonight=True)) == ({"ann": 130, "bo": 40},) * 2
    assert set(re.findall(r'data-column="Viewer">(\w+)</td', report_page(latest_journal()))) == {"ann", "bo"}
    assert latest_journal().read_bytes() == journal


def test_the_hidden_have_kept_their_points_and_can_be_let_back():
    with night() as tonight:
        order(tonight.show, "unhide hana")
        chat(tonight.show, cy="!jeer")
        play(tonight.show)
    assert points() == {"ann": 130, "hana": 130, "bo": 40, "Cy": 20}


def test_a_last_round_that_the_release_failed_to_pay_is_paid_now():
    with closing(sqlite3.connect(standings_file())) as db, db:
        db.execute("UPDATE channels SET last_round = last_round - 4")
    assert points()["bo"] == 50


def test_if_that_file_is_damaged_the_points_are_rebuilt_and_no_name_is_trusted():
    standings_file().write_bytes(bytes(100) + standings_file().read_bytes()[100:])
    assert sorted(points().values())[::3] == [40, 130]
    assert not points().keys() & {"ann", "bo", "hana", "bart", "fran"}


def test_the_show_in_progress_resumes_with_its_bracket_its_choices_and_its_hold():
    written = latest_journal()
    stamp = json.loads(written.read_text(encoding="utf-8").splitlines()[1])["utc"][:16]
    now = datetime.now(UTC).isoformat()[:16]
    written.write_text(re.sub(f"{stamp[:14]}..", now, written.read_text(encoding="utf-8")), encoding="utf-8")
    with night() as tonight:
        state = tonight.state()
    assert [(each["names"], each["wins"]) for each in state["match"]["bracket"]] == [
        (["Nova", "Rook"], (2, 0)),
        (["Vesper", "Jinx"], (1, 0)),
        (["Nova", None], None),
    ]
    assert (state["sound"]["music"], state["voting"]["quorum"], state["stage"]["hold"]) == (20, 2, "order")
    assert tonight.journal.path == written


def test_the_journal_gives_the_f_that_the_release_noted(crowdfight):
    noted = {each.time: each.f for each in read_journal(latest_journal()) if isinstance(each, DatedSecond)}
    rows = csv.DictReader(crowdfight("rates", latest_journal()).out.splitlines())
    again = {int(row["time"]): float(row["f"]) for row in rows}
    assert any(noted.values())
    assert {time: again[time] for time in noted} == pytest.approx(noted, abs=1e-4)


def test_its_viewers_gain_fighters_and_lose_no_points():
    points()  # which brings the file to the present format
    let_a_day_pass()
    with night(show="belt") as tonight:
        fight(ready(tonight.show, "cy"), "cy")
        assert tonight.state()["belt"]["holders"][0]["name"] == "Cy"
    assert points() == {"ann": 130, "bo": 40, "Cy": 30}
