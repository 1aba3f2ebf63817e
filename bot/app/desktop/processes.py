"""Work that loads Numba or Matplotlib, which would hold up the pages and never give its memory back."""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import Any, TypeVar

import truststore

from common.errors import UserError
from common.signals import leave_stopping_to_parent

_Result = TypeVar("_Result")

_LONGEST_SECONDS = 180


async def in_own_process(work: Callable[..., _Result], *arguments: Any) -> _Result:
    pool = await asyncio.to_thread(multiprocessing.get_context("spawn").Pool, 1, _begin)
    try:
        return await asyncio.to_thread(pool.apply_async(work, arguments).get, _LONGEST_SECONDS)
    except multiprocessing.TimeoutError:
        raise UserError("That took too long. Close other programs, and try again.") from None
    finally:
        await asyncio.to_thread(pool.terminate)


def _begin() -> None:
    leave_stopping_to_parent()
    truststore.inject_into_ssl()
