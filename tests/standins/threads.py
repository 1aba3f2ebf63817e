"""Running a stand-in beside code that blocks, or has an event loop of its own."""

import asyncio
import threading
from contextlib import contextmanager


@contextmanager
def in_a_thread(standin):
    """`standin` is an asynchronous context manager."""
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    asyncio.run_coroutine_threadsafe(standin.__aenter__(), loop).result()
    try:
        yield standin
    finally:
        asyncio.run_coroutine_threadsafe(standin.__aexit__(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
