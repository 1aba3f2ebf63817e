import errno
import io
import json
import subprocess
import sys
import threading
from dataclasses import replace
from pathlib import Path

import pytest

from bot.chat.logs.playback import Playback
from bot.chat.logs.reading import read_log
from bot.crowd.events import Pause, Retraction, Vote
from bot.crowd.teller import Teller
from bot.crowd.tuning import Tuning
from bot.crowd.words import VoteWords
from bot.journal import writer
from bot.journal.entries import Second
from bot.journal.folder import latest_journal
from bot.journal.reader import read_journal
from bot.journal.writer import Journal
from common.errors import UserError
from overlays.snapshot import Score
from tests.bot.journal.shows import EVENTS, FIGHT, START, run_show

ROOT = Path(__file__).parents[3]
ONE_ALL = Score(agent=1, opponent=1, cheers=1, jeers=1)


def replayed(path, **chosen):
    return [reading.f for _, reading in Playback(read_log(path, Teller(VoteWords())), chosen).readings()]


def test_every_entry_comes_back_as_it_was_written():
    entries = [entry for entry in read_journal(run_show()[0].path) if not isinstance(entry, Second)]
    assert entries == [START, *sorted(EVENTS + FIGHT, key=lambda entry: entry.time)]


@pytest.mark.parametrize("tuning", [START.tuning, Tuning(window=4, rate="time", backs="opponent")])
def test_a_replay_gives_the_same_f_again(tuning):
    journal, curve = run_show(tuning=tuning)
    assert len(set(curve)) > 3
    assert replayed(journal.path) == curve


def test_a_setting_that_the_user_gives_wins_over_the_recorded_one_throughout():
    journal, curve = run_show()
    assert replayed(journal.path, backs="opponent") == [-f for f in curve]


def test_a_journal_of_the_first_release_still_opens():
    path = ROOT / "tests/fixtures/formats/journal-1.jsonl"
    assert replayed(path) == [entry.f for entry in read_journal(path) if isinstance(entry, Second)]
    assert replayed(path)[:8] == [0, 0, -0.5, -1, -1, -1, 0, 1]


def test_a_journal_from_a_newer_release_is_refused_and_left_alone():
    path = run_show()[0].path
    newer = path.read_bytes().replace(b"journal/1", b"journal/2")
    path.write_bytes(newer)
    with pytest.raises(UserError, match="newer format"):
        replayed(path)
    assert run_show(minutes_later=1)[0].path != path
    assert path.read_bytes() == newer


def test_bans_and_deletions_of_those_who_never_voted_are_not_kept():
    kept = [Vote(1, "1", "A", "cheer", "m"), Retraction(2, message_id="m"), Retraction(2, "1"), Retraction(3)]
    with Journal(START) as journal:
        for entry in [*kept, Retraction(4, viewer="2"), Retraction(4, viewer="1", message_id="talk")]:
            journal.write(entry)
    assert list(read_journal(journal.path)) == [START, *kept]


def test_a_restart_within_the_hour_carries_on_in_the_same_file_with_the_score():
    first, curve = run_show()
    with first.path.open("a", encoding="utf-8") as file:
        file.write('{"type":"pause","time":18}\n{"type":"vote","ti')
    second, later_curve = run_show(minutes_later=60, tuning=Tuning())
    assert (second.path, second.score) == (first.path, ONE_ALL)
    assert replayed(first.path) == curve + [0] * (3600 - len(curve)) + later_curve
    assert all(json.loads(line) for line in first.path.read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"minutes_later": 61}),
        ({}, {"channel": "other"}),
        ({}, {"source": "rehearsal"}),
        ({"source": "replay"}, {"source": "replay"}),
    ],
)
def test_any_other_show_starts_afresh(before, after):
    first, second = run_show(**before)[0], run_show(**after)[0]
    assert second.path != first.path
    assert second.score == Score()


def test_a_rehearsal_in_between_does_not_lose_the_live_score():
    live = run_show()[0]
    run_show(minutes_later=1, source="rehearsal", channel="")
    assert run_show(minutes_later=2)[0].score == ONE_ALL
    assert latest_journal() == live.path


SHOW_THAT_HANGS = """
import time
from bot.journal.writer import Journal
from tests.bot.journal.shows import FIGHT, START
journal = Journal(START)
journal.write(FIGHT[1])
while not journal.path.exists() or b"result" not in journal.path.read_bytes():
    time.sleep(0.02)
print(journal.path, flush=True)
input()
"""


def test_a_running_copy_keeps_its_file_to_itself_until_it_is_killed():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SHOW_THAT_HANGS], cwd=ROOT, **pipes) as other:
        theirs = Path(other.stdout.readline().strip())
        with Journal(START) as ours:
            assert (ours.path != theirs, ours.score) == (True, Score())
        ours.path.unlink()
        other.kill()
    with Journal(START) as restarted:
        assert (restarted.path, restarted.score) == (theirs, Score(agent=1, cheers=1))


def test_a_cut_last_line_passes_quietly_and_damage_elsewhere_is_reported(caplog):
    path = run_show()[0].path
    whole = list(read_journal(path))
    path.write_bytes(path.read_bytes()[:-9])
    assert (list(read_journal(path)), caplog.text) == (whole[:-1], "")
    path.write_bytes(path.read_bytes().replace(b'"time":1.25', b'"time":NaN').replace(b':"pin"', b":[]"))
    assert len(list(read_journal(path))) == len(whole) - 3
    assert "skipped 3 damaged lines" in caplog.text


def disk_whose_write(write, monkeypatch):
    disk = type("Disk", (io.BytesIO,), {"write": lambda _, data: write()})
    monkeypatch.setattr(Path, "open", lambda *_: disk())


def test_a_full_disk_stops_the_journal_with_one_warning(monkeypatch, caplog):
    def refuse():
        raise OSError(errno.ENOSPC, "No space left on device")

    disk_whose_write(refuse, monkeypatch)
    journal = run_show()[0]
    journal.write(Pause(20))
    assert journal.stopped
    assert ["No space left" in record.message for record in caplog.records] == [True]


def test_a_disk_that_hangs_holds_up_neither_the_show_nor_its_memory(monkeypatch, caplog):
    released = threading.Event()
    disk_whose_write(released.wait, monkeypatch)
    monkeypatch.setattr(writer, "_LONGEST_BACKLOG", 100)
    with Journal(START) as journal:
        for second in range(200):
            journal.write(Pause(second))
        released.set()
    assert ["does not keep up" in record.message for record in caplog.records] == [True]


def test_a_show_runs_with_nowhere_to_write(home, caplog):
    home.write_text("a file in the folder's place", encoding="utf-8")
    with Journal(replace(START, channel="")) as journal:
        journal.write(Pause(1))
    assert journal.path is None
    assert "CROWDFIGHT_HOME" in caplog.text


def test_without_any_journal_the_way_to_get_one_is_given():
    with pytest.raises(UserError, match="crowdfight demo"):
        latest_journal()


@pytest.mark.parametrize(("minutes", "carries_on"), [(-30, True), (-24 * 60, False)])
def test_after_the_clock_was_set_back_time_still_runs_forward_in_the_journal(minutes, carries_on):
    first, second = run_show()[0], run_show(minutes_later=minutes)[0]
    seconds = [entry.time for entry in read_journal(second.path) if isinstance(entry, Second)]
    assert (second.path == first.path, seconds) == (carries_on, sorted(set(seconds)))
