import errno
import io
import json
import math
import re
import shutil
import subprocess
import sys
import threading
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.crowd.events import Pause, Retraction, Vote
from bot.crowd.parser import ChatParser
from bot.crowd.words import VoteWords
from bot.records.journal import files, writer
from bot.records.journal.entries import DatedSecond
from bot.records.journal.files import latest_journal
from bot.records.journal.lines import read_journal
from bot.records.journal.summing_up import read_summary
from bot.records.journal.writer import Journal
from bot.records.logs.playback import Playback
from bot.records.logs.reading import read_log
from common.errors import UserError
from common.model import Health, Tuning
from tests.bot.records.journal.shows import EVENTS, OUTAGES, ROUNDS, START, STARTS, run_show
from tests.standins.obs import wait_for
from tests.stored import FORMATS

ROOT = Path(__file__).parents[4]


def replayed(path, **chosen):
    return [reading.f for _, reading in Playback(read_log(path, ChatParser(VoteWords())), chosen).readings()]


def test_every_entry_comes_back_as_it_was_written():
    entries = [entry for entry in read_journal(run_show()[0].path) if not isinstance(entry, DatedSecond)]
    assert entries == [START, *sorted(EVENTS + ROUNDS + OUTAGES, key=lambda entry: entry.time)]


@pytest.mark.parametrize("tuning", [START.tuning, Tuning(window=4, rate="time", backs="opponent")])
def test_a_replay_gives_the_same_f_again(tuning):
    journal, curve = run_show(tuning=tuning)
    assert len(set(curve)) > 3
    assert replayed(journal.path) == curve


def test_a_setting_that_the_user_gives_wins_over_the_recorded_one_throughout():
    journal, curve = run_show()
    assert replayed(journal.path, backs="opponent") == [-f for f in curve]


def test_a_journal_of_the_first_release_still_opens():
    path = FORMATS / "journal-1.jsonl"
    assert replayed(path) == [entry.f for entry in read_journal(path) if isinstance(entry, DatedSecond)]
    assert replayed(path)[:8] == [0, 0, -0.5, -1, -1, -1, 0, 1]


def test_numbers_that_another_program_wrote_as_text_read_the_same():
    path = run_show()[0].path
    entries = list(read_journal(path))
    path.write_text(re.sub(r'":(-?[\d.]+)', r'":"\1"', path.read_text(encoding="utf-8")), encoding="utf-8")
    assert list(read_journal(path)) == entries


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
    with closing(Journal(START)) as journal:
        for entry in [*kept, Retraction(4, viewer="2"), Retraction(4, viewer="1", message_id="talk")]:
            journal.write(entry)
    assert list(read_journal(journal.path)) == [START, *kept]


def test_a_restart_within_the_hour_carries_on_in_the_same_file_with_the_score():
    first, curve = run_show()
    with first.path.open("a", encoding="utf-8") as file:
        file.write('{"type":"pause","time":18}\n{"type":"vote","ti')
    second, later_curve = run_show(minutes_later=60, tuning=Tuning())
    assert (second.path, second.earlier().rounds) == (first.path, ROUNDS)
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
    assert second.earlier().rounds == []


def test_a_rehearsal_in_between_does_not_lose_the_live_score():
    live = run_show()[0]
    run_show(minutes_later=1, source="rehearsal", channel="")
    assert run_show(minutes_later=2)[0].earlier().rounds == ROUNDS
    assert latest_journal() == live.path


SHOW_THAT_HANGS = """
import time
from bot.records.journal.writer import Journal
from tests.bot.records.journal.shows import ROUNDS, START
journal = Journal(START)
journal.write(ROUNDS[0])
journal.earlier()
while not journal.path.exists() or b"result" not in journal.path.read_bytes():
    time.sleep(0.02)
print(journal.path, flush=True)
input()
"""


def test_a_running_copy_keeps_its_file_to_itself_until_it_is_killed():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", SHOW_THAT_HANGS], cwd=ROOT, **pipes) as other:
        theirs = Path(other.stdout.readline().strip())
        with closing(Journal(START)) as ours:
            assert (ours.earlier().rounds, ours.path != theirs) == ([], True)
        ours.path.unlink()
        other.kill()
    with closing(Journal(START)) as restarted:
        assert (len(restarted.earlier().rounds), restarted.path) == (1, theirs)


def test_a_cut_last_line_passes_quietly_and_damage_elsewhere_is_reported(caplog):
    path = run_show()[0].path
    whole = list(read_journal(path))
    path.write_bytes(path.read_bytes()[:-9])
    assert (list(read_journal(path)), caplog.text) == (whole[:-1], "")
    path.write_bytes(path.read_bytes().replace(b'"time":1.25', b'"time":NaN').replace(b':"pin"', b":[]"))
    assert len(list(read_journal(path))) == len(whole) - 3
    assert "skipped 3 damaged lines" in caplog.text


@pytest.fixture
def disk(monkeypatch):
    """Set `room` to the bytes that it still takes, or clear `answers` to make it hang."""
    state = SimpleNamespace(room=math.inf, answers=threading.Event())
    state.answers.set()

    class File(io.FileIO):
        def write(self, data):
            state.answers.wait()
            if not state.room:
                raise OSError(errno.ENOSPC, "No space left on device")
            written = super().write(data[: min(len(data), state.room)])
            state.room -= written
            return written

    monkeypatch.setattr(files, "FileIO", File)
    monkeypatch.setattr(writer, "_FLUSH_SECONDS", 0.01)
    return state


@pytest.mark.parametrize("room", [0, 10, 500])
def test_a_full_disk_is_an_outage_with_one_warning_and_then_nothing_is_missing(disk, caplog, room):
    disk.room = room
    with closing(Journal(START)) as journal:
        for event in EVENTS[:6]:
            journal.write(event)
        wait_for(lambda: journal.health == Health("lost", "No space left on device"))
        for event in EVENTS[6:]:
            journal.write(event)
        disk.room = math.inf
        wait_for(lambda: journal.health.state == "ok")
    assert list(read_journal(journal.path)) == [START, *EVENTS]
    assert ["No space left" in each.message for each in caplog.records if each.levelname == "WARNING"] == [
        True
    ]


def test_a_disk_that_hangs_holds_up_neither_the_show_nor_its_memory_and_costs_no_round(disk, monkeypatch):
    disk.answers.clear()
    monkeypatch.setattr(writer, "_LONGEST_BACKLOG", 100)
    monkeypatch.setattr(writer, "_SLOWEST_WRITE", 0.01)
    with closing(Journal(START)) as journal:
        wait_for(lambda: journal.health == Health("lost", "The disk does not answer"))
        for entry in [*[EVENTS[0]] * 200, STARTS[0], ROUNDS[0]]:
            journal.write(entry)
        disk.answers.set()
    assert list(read_journal(journal.path)) == [START, *[EVENTS[0]] * 100, ROUNDS[0]]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_deleted_folder_is_put_back_with_the_whole_night_and_its_lock(home):
    with closing(Journal(START)) as journal:
        for entry in (STARTS[0], ROUNDS[0]):
            journal.write(entry)
        wait_for(lambda: journal.path and journal.path.exists() and b"result" in journal.path.read_bytes())
        shutil.rmtree(home.rename(home.with_name("gone")))
        journal.write(Pause(5))
        wait_for(lambda: journal.path.exists() and b"pause" in journal.path.read_bytes())
        assert not files.JournalFile(journal.path).lock()
    assert list(read_journal(journal.path)) == [START, ROUNDS[0], Pause(5)]


def test_a_show_runs_with_nowhere_to_write_and_its_journal_begins_when_there_is(home, caplog):
    home.write_text("a file in the folder's place", encoding="utf-8")
    with closing(Journal(START)) as journal:
        journal.write(Pause(1))
        assert (journal.earlier().rounds, journal.path, journal.health.state) == ([], None, "lost")
        home.unlink()
        wait_for(lambda: journal.health.state == "ok")
    assert list(read_journal(journal.path)) == [START, Pause(1)]
    assert "CROWDFIGHT_HOME" in caplog.text


def test_a_journal_that_opens_late_does_not_join_one_whose_score_the_show_lacks(home):
    earlier = run_show()[0].path
    away = home.rename(home.with_name("away"))
    home.touch()
    with closing(Journal(replace(START, utc=START.utc + timedelta(minutes=5)))) as journal:
        assert journal.earlier().rounds == []
        home.unlink()
        away.rename(home)
    assert journal.path not in (None, earlier)


def test_a_journal_of_the_first_release_is_resumed_and_its_voters_are_twitchs(home):
    path = home / "journals" / "2026-03-01-200000-live-streamer.jsonl"
    path.parent.mkdir(parents=True)
    shutil.copy(FORMATS / "journal-1.jsonl", path)
    with closing(Journal(START)) as journal:
        journal.write(Pause(1))
    assert [played.result.hp for played in journal.earlier().rounds] == [(120, 0), (10, 40)]
    assert {entry.source for entry in read_journal(path) if isinstance(entry, Vote)} == {"twitch"}


def test_whatever_the_first_release_let_a_show_write_still_opens():
    journal, _ = run_show(tuning=Tuning(quorum=10**50, gain=1e16), agent_name='": 1e99')
    summary = read_summary(journal.path)
    assert (summary.names["agent"], len(summary.samples), len(summary.rounds)) == ('": 1e99', 19, 2)


def test_without_any_journal_the_way_to_get_one_is_given():
    with pytest.raises(UserError, match="crowdfight demo"):
        latest_journal()


@pytest.mark.parametrize(("minutes", "carries_on"), [(-30, True), (-24 * 60, False)])
def test_after_the_clock_was_set_back_time_still_runs_forward_in_the_journal(minutes, carries_on):
    first, second = run_show()[0], run_show(minutes_later=minutes)[0]
    seconds = [entry.time for entry in read_journal(second.path) if isinstance(entry, DatedSecond)]
    assert (second.path == first.path, seconds) == (carries_on, sorted(set(seconds)))
