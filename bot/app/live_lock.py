"""One live show of a channel runs on a folder. A second would pay each viewer again for the same votes."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from filelock import FileLock, Timeout

from common.errors import UserError
from common.stored_files import make_folder, user_folder


@asynccontextmanager
async def only_live_show(channel: str) -> AsyncIterator[None]:
    lock = FileLock(user_folder() / f"live-{channel}.lock", thread_local=False)  # a crash frees it too
    try:
        await asyncio.to_thread(make_folder, user_folder())
        await asyncio.to_thread(lock.acquire, blocking=False)
    except Timeout:
        raise UserError(
            f"A live show of {channel} is running already, in another crowdfight. End that one first."
        ) from None
    except OSError:
        pass  # a full disk must not keep the show off air
    try:
        yield
    finally:
        await asyncio.to_thread(lock.release)
