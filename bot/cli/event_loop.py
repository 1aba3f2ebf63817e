"""An event loop that Ctrl-C always ends promptly."""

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
