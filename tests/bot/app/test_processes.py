import asyncio
import multiprocessing
import os
import signal
import threading

import pytest

from bot.app.processes import in_own_process
from common.errors import Fix, SettingsError, UserError


def refuse():
    raise SettingsError("It is wrong.", Fix("Type this.", "Press that."))


def hang(sign):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    sign.touch()
    threading.Event().wait()


async def test_the_work_is_done_elsewhere():
    assert await in_own_process(os.getppid) != os.getppid()


async def test_the_works_refusal_is_raised():
    with pytest.raises(SettingsError) as caught:
        await in_own_process(refuse)
    assert caught.value.fix.page == "Press that."


async def test_a_dead_process_is_not_taken_for_a_slow_one():
    with pytest.raises(UserError, match="has stopped"):
        await in_own_process(os._exit, 1)


async def test_work_that_takes_too_long_is_killed(tmp_path):
    others = set(multiprocessing.active_children())
    with pytest.raises(UserError, match="too long"):
        await in_own_process(hang, tmp_path / "sign", seconds=0.01)
    assert set(multiprocessing.active_children()) <= others


@pytest.mark.parametrize("has_begun", [False, True])
async def test_work_that_is_cancelled_is_killed(tmp_path, has_begun):
    others = set(multiprocessing.active_children())
    task = asyncio.create_task(in_own_process(hang, tmp_path / "sign"))
    await asyncio.sleep(0)
    while has_begun and not (tmp_path / "sign").exists():
        await asyncio.sleep(0.01)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert set(multiprocessing.active_children()) <= others
