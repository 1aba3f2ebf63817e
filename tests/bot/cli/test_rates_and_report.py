import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bot.records.journal.shows import run_show

TABLE = "time,user,message\n10,Alice,!cheer\n11.5,=cmd(),!jeer\n12,視聴者,!cheer\n13.9,Bob,😀\n"


@pytest.fixture
def log(tmp_path):
    (tmp_path / "chat.csv").write_text(TABLE, encoding="utf-8")
    return "chat.csv"


def test_rates_prints_a_row_for_each_whole_second(crowdfight, log):
    done = crowdfight("rates", log, "--window", 3, "--quorum", 2)
    assert done.out.splitlines() == [
        "time,cheers,jeers,pf,nf,f",
        "0,1,0,0.5000,0.0000,-0.5000",
        "1,1,0,0.5000,0.0000,-0.5000",
        "2,2,1,0.6667,0.3333,-0.3333",
        "3,1,1,0.5000,0.5000,0.0000",
    ]
    assert done.err == ""


def test_rates_sums_up_as_json_and_draws_a_plot(crowdfight, log):
    done = crowdfight("rates", log, "--json", "--plot", "plot.svg")
    assert json.loads(done.out) == {
        "format": "table-csv",
        "messages": 4,
        "viewers": 4,
        "duration": 3.9,
        "cheers": 2,
        "jeers": 1,
        "skipped": 0,
    }
    assert "PF (cheers)" in Path("plot.svg").read_text(encoding="utf-8")


def test_emoji_and_japanese_survive_a_windows_1252_terminal(log):
    Path(log).write_text(TABLE + "soon,視聴者,\x1b[2J\n", encoding="utf-8")
    command = [sys.executable, "-m", "bot", "rates", log, "--cheer-words", "a", "--jeer-words", "b"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    notes = subprocess.run(
        command, capture_output=True, encoding="cp1252", env=environment, check=True
    ).stderr
    assert all(text in notes for text in [r"\u8996\u8074\u8005", r"\U0001f600 (1)", r"\x1b[2J"])
    assert "\x1b" not in notes


def test_rates_gives_a_journals_own_f(crowdfight):
    journal, curve = run_show()
    rows = crowdfight("rates", journal.path).out.splitlines()[1:]
    assert [float(row.split(",")[-1]) for row in rows] == curve


def test_report_takes_the_latest_journal(crowdfight):
    run_show(channel="earlier")
    journal, _ = run_show(channel="later")
    page = Path(crowdfight("report").out.strip())
    assert page == journal.path.with_suffix(".html").resolve()
    assert "Kestrel 1 – 1 Rival" in page.read_text(encoding="utf-8")


def test_report_never_overwrites_its_journal(crowdfight):
    path = run_show()[0].path
    before = path.read_bytes()
    assert crowdfight("report", path, "--html", path).status == 2
    assert path.read_bytes() == before


def test_report_explains_that_a_chat_log_is_no_journal(crowdfight, log):
    done = crowdfight("report", log)
    assert (done.status, "is not a crowdfight journal" in done.err) == (1, True)


@pytest.mark.parametrize(
    ("start", "clock"),
    [("[1:00:{:02}]", "in the log"), ("[2026-01-02 01:00:{:02} UTC]", "by the log's clock")],
)
def test_a_replays_moments_go_by_the_logs_own_clock_and_earlier_votes_are_not_counted(
    crowdfight, start, clock
):
    Path("log").write_text(
        "".join(f"{start.format(second)} v{second}: !cheer\n" for second in (5, 10, 26, 59))
    )
    words = (
        "--speed",
        "max",
        "--from",
        20,
        "--hp",
        10,
        "--rounds",
        1,
        "--first-to",
        1,
        "--playouts",
        30,
        "--seed",
        1,
    )
    said = crowdfight("replay", "log", *words).out
    assert re.search(rf"1 voter cast 1 vote.*To clip, at 1:00:25 {clock}: Nova knocks out Rook", said, re.S)
    page = Path(crowdfight("report").out.strip()).read_text(encoding="utf-8")
    assert ['data-column="UTC"' in page, "it wins the match" in page, "<h2>Standings" in page] == [
        False,
        True,
        True,
    ]
