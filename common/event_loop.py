"""An event loop that Ctrl-C always ends promptly, and jobs on it that end together."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def run_until_interrupted(main: Coroutine[Any, Any, _Result]) -> _Result:
    with asyncio.Runner() as runner:
        runner.get_loop().set_default_executor(_AbandoningExecutor())
        return runner.run(main)


async def race(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run jobs until one ends, stop the others, and raise what the first one raised."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    next(task for task in tasks if task in done).result()


class _AbandoningExecutor(ThreadPoolExecutor):
    """Python waits for a pool's threads at exit, and on a dead network a DNS look-up holds one for long."""

    def submit(self, function: Callable[..., _Result], /, *args: Any, **kwargs: Any) -> Future[_Result]:
        future: Future[_Result] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(function(*args, **kwargs))
                except Exception as error:
                    future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future
