import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bot.journal.shows import run_show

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
