"""Work that loads Numba or Matplotlib, which would hold up the pages and never give its memory back."""

import asyncio
import multiprocessing
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, TypeVar

import truststore

from common.errors import UserError
from common.signals import leave_stopping_to_parent

_Result = TypeVar("_Result")

_SPAWN = multiprocessing.get_context("spawn")
_FIX = "Close other programs, and try again."


async def in_own_process(work: Callable[..., _Result], *arguments: Any, seconds: float = 180) -> _Result:
    """Returns or raises what `work` does. The process never outlives the call."""
    answers, its_answers = _SPAWN.Pipe(duplex=False)
    process = _SPAWN.Process(target=_answer, args=(its_answers, work, arguments), daemon=True)
    starting = asyncio.create_task(asyncio.to_thread(process.start))
    starting.add_done_callback(lambda _: its_answers.close())  # then the process's death ends the pipe
    try:
        await asyncio.shield(starting)
        answer: _Result | Exception = await asyncio.wait_for(asyncio.to_thread(answers.recv), seconds)
    except TimeoutError:
        raise UserError("That took too long.", _FIX) from None
    except (EOFError, OSError):
        raise UserError("The process for that has stopped.", _FIX) from None
    finally:
        await asyncio.gather(starting, return_exceptions=True)
        if process.pid:
            process.kill()
            await asyncio.to_thread(process.join)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _answer(answers: Connection, work: Callable[..., object], arguments: tuple[Any, ...]) -> None:
    leave_stopping_to_parent()
    truststore.inject_into_ssl()
    try:
        answers.send(work(*arguments))
    except Exception as error:
        error.add_note(traceback.format_exc())  # pickling drops the traceback
        answers.send(error)
