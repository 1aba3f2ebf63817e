"""What a streamer's own computer does to a show."""

import asyncio
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from agents.traces.reading import read_trace
from bot.records.journal.entries import DatedSecond
from bot.records.journal.files import latest_journal
from bot.records.journal.lines import read_journal
from tests.running_show import RunningShow, has_ended, until
from tests.standins.obs import wait_for

DEMO = ("demo", "--no-browser", "--agent", "random", "--opponent", "random")
SHORT_ROUNDS = ("--round-seconds", 0.5, "--break-seconds", 0)

WITH_A_SETTABLE_CLOCK = """
import pathlib, time
from bot.cli import main
true_time = time.time
time.time = lambda: true_time() + sum(int(file.stem) for file in pathlib.Path().glob("*.jump"))
if __name__ == "__main__":
    main()
"""


class ShowInTerminal(RunningShow):
    def _open_err(self):
        self._screen, self.terminal = os.openpty()
        os.set_blocking(self._screen, False)
        self._shown = b""
        return open(self.terminal, "wb", closefd=False)

    @property
    def err(self):
        with suppress(BlockingIOError):
            self._shown += os.read(self._screen, 2**16)
        return self._shown.decode(errors="replace")

    async def __aexit__(self, *error):
        await super().__aexit__(*error)
        os.close(self._screen)
        os.close(self.terminal)


async def goes_on(show):
    """Returns the state once there are new frames and new votes."""
    before = await show.state()
    return await show.state(lambda now: now["frames"] > before["frames"] and now["votes"] > before["votes"])


async def test_a_second_copy_is_refused_and_disturbs_nothing(crowdfight, home):
    async with RunningShow(*DEMO) as show:
        await goes_on(show)
        second = await asyncio.to_thread(crowdfight, *DEMO, "--port", show.url.rpartition(":")[2])
        assert (second.status, "another crowdfight" in second.err) == (1, True)
        await goes_on(show)
        assert len(list(home.rglob("*.jsonl"))) == 1


async def test_a_show_carries_on_after_a_sleep():
    async with RunningShow(*DEMO) as show:
        await goes_on(show)
        await show.sleep(1)
        after = await goes_on(show)
        assert after["late_frames"] >= 1
        assert {part["state"] for part in after["health"].values()} == {"ok"}


async def test_a_clock_that_jumps_moves_neither_the_show_nor_its_votes():
    Path("clocked.py").write_text(WITH_A_SETTABLE_CLOCK)
    async with RunningShow(*DEMO, "--window", 3600, module="clocked") as show:
        states = [await goes_on(show)]
        for jump in (7200, -14400):
            Path(f"{jump}.jump").touch()
            states.append(await goes_on(show))
    times, voters = zip(*((each["time"], each["cheers"] + each["jeers"]) for each in states), strict=True)
    assert times[0] < times[1] < times[2] < 3600
    assert voters[0] <= voters[1] <= voters[2]


async def test_a_terminal_that_blocks_holds_up_nothing(monkeypatch):
    """As Windows' does after a click in it, and others after Ctrl-S."""
    termios = pytest.importorskip("termios", reason="needs a POSIX terminal")
    monkeypatch.setenv("TERM", "xterm")
    async with ShowInTerminal(*DEMO, *SHORT_ROUNDS) as show:
        await until(lambda: "Game ok" in show.err)
        termios.tcflow(show.terminal, termios.TCOOFF)
        blocked_in = (await show.state())["round"]["number"]
        await show.state(lambda state: state["round"]["number"] > blocked_in + 2, seconds=60)
        termios.tcflow(show.terminal, termios.TCOON)
        await until(lambda: f"Round {blocked_in + 1}:" in show.err)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX terminal")
def test_closing_the_terminal_ends_a_show_as_ctrl_c_does(home):
    screen, terminal = os.openpty()
    start = (
        "import os, signal, sys; signal.signal(signal.SIGHUP, signal.SIG_DFL);"  # pytest may run under nohup
        "os.login_tty(int(sys.argv[1])); os.execv(sys.executable, sys.argv[2:])"
    )
    words = [sys.executable, "-m", "bot", *DEMO, "--port", "0", "--record", "rounds"]
    show = psutil.Popen(
        [sys.executable, "-c", start, str(terminal), *words],
        pass_fds=[terminal],
        env={**os.environ, "TERM": "xterm"},
    )
    shown = b""
    while b"Game ok" not in shown:
        shown += os.read(screen, 2**16)
    family = [show, *show.children()]
    os.close(terminal)
    os.close(screen)
    os.killpg(show.pid, signal.SIGHUP)  # as a shell passes it on
    assert show.wait(200) == 0
    wait_for(lambda: all(map(has_ended, family)))
    assert read_trace(Path("rounds/round-0001.jsonl.gz"))[0]["end"] == "stopped"
    assert not list(home.rglob("*.lock"))


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("words", ["rates chat.csv", "rates chat.csv --json", "--help", "doctor --port 0"])
def test_an_output_that_cannot_be_written_gets_a_sentence(words):
    Path("chat.csv").write_text("time,user,message\n1,ann,!cheer\n9000,bo,!jeer\n")
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [sys.executable, "-m", "bot", *words.split()], stdout=full, stderr=subprocess.PIPE, text=True
        )
    sentence = "crowdfight: The output cannot be written (No space left on device). "
    assert (done.returncode, done.stderr) == (1, sentence + "Send it elsewhere, or free some space.\n")


def test_every_path_may_have_spaces_and_accents(crowdfight, monkeypatch, tmp_path):
    folder = tmp_path / "Zoë Müller" / "配信 (new) [1]"
    folder.mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.delenv("CROWDFIGHT_HOME")
    Path(".env").write_text(f"CROWDFIGHT_HOME={folder}\nCROWDFIGHT_RECORD={folder / 'à voir'}", "utf-8")
    assert crowdfight(*DEMO, "--no-pages", "--round-seconds", 1.5, "--rounds", 1).status == 0
    assert latest_journal().is_relative_to(folder)
    assert any(isinstance(entry, DatedSecond) for entry in read_journal(latest_journal()))
    assert "all 90 frames agree" in crowdfight("check-trace", "à voir").out
    assert Path(crowdfight("report").out.strip()).is_file()
