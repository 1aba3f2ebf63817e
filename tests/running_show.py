"""A real `crowdfight` process, as a streamer starts it."""

import asyncio
import inspect
import os
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from unittest import mock

import aiohttp
import psutil

_WINDOWS = sys.platform == "win32"


async def until(condition, seconds=200):
    """The first true result. Patient, because a first start compiles on a machine that may be busy."""
    async with asyncio.timeout(seconds):
        while not (result := await condition() if inspect.iscoroutinefunction(condition) else condition()):
            await asyncio.sleep(0.02)
    return result


@contextmanager
def empty_home():
    """For a benchmark or a script, which must leave its user's own settings, OBS and journals alone."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder), mock.patch.dict(os.environ):
        for name in [name for name in os.environ if name.startswith("CROWDFIGHT_")]:
            del os.environ[name]
        os.environ["CROWDFIGHT_HOME"] = folder
        yield Path(folder)


class RefusedError(Exception):
    pass


class RunningShow:
    _environment, key = None, ""

    def __init__(self, *words, folder=Path(), module="bot"):
        self._command = [sys.executable, "-m", module, *map(str, words), "--port", "0"]
        self._out, self._err = folder / f"out-{id(self)}.txt", folder / f"err-{id(self)}.txt"

    async def __aenter__(self):
        flags = subprocess.CREATE_NEW_PROCESS_GROUP if _WINDOWS else 0
        with self._out.open("wb") as out, self._open_err() as err:
            self.process = psutil.Popen(
                self._command, stdout=out, stderr=err, env=self._environment, creationflags=flags
            )
        self.session = aiohttp.ClientSession()
        self.url = await self._find_url()
        return self

    async def _find_url(self):
        await until(lambda: "/overlay" in self.err or self.process.poll() is not None)
        assert "/overlay" in self.err, self.err
        return re.search(r"http://[\d.]+:\d+", self.err)[0]

    async def __aexit__(self, *_):
        await self.session.close()
        for process in (*self.children(), self.process):
            with suppress(psutil.Error):
                process.kill()
        self.process.wait()

    def _open_err(self):
        return self._err.open("wb")

    @property
    def out(self):
        return self._out.read_text(errors="replace")

    @property
    def err(self):
        return self._err.read_text(errors="replace")

    def children(self):
        with suppress(psutil.Error):
            return self.process.children(recursive=True)
        return []

    def fight_process(self):
        return fight_processes(self.process)[0]

    async def state(self, condition=lambda state: True, seconds=200):
        """The first /state.json that meets the condition."""

        async def matching():
            async with self.session.get(f"{self.url}/state.json") as response:
                state = await response.json()
            return response.ok and condition(state) and state

        return await until(matching, seconds)

    async def ask(self, command, /, **values):
        headers = {"Authorization": f"Bearer {self.key}"}
        async with self.session.post(f"{self.url}/api/{command}", json=values, headers=headers) as response:
            reply = await response.json()
        if not response.ok:
            raise RefusedError(reply["refusal"])
        return reply["answer"]

    async def choose(self, **changes):
        await self.ask("choose", changes={name: str(value) for name, value in changes.items()})

    async def sleep(self, seconds):
        """As a laptop does: every process stands still, while the clocks run on."""
        family = [self.process, *self.children()]
        for process in family:
            process.suspend()
        await asyncio.sleep(seconds)
        for process in family:
            process.resume()

    async def interrupt(self):
        self.process.send_signal(signal.CTRL_BREAK_EVENT if _WINDOWS else signal.SIGINT)
        return await self.exit_status()

    async def exit_status(self):
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode


def fight_processes(parent):
    found = []
    for child in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):  # a child that has just ended has no command line
            if "spawn_main" in " ".join(child.cmdline()):
                found.append(child)
    return found


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def rounds_played(state):
    return sum(state["score"][outcome] for outcome in ("agent", "opponent", "draws"))
