"""Where rounds are played: this computer's cores or a Dask cluster, behind one interface."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from common.errors import SettingsError, UserError

_log = logging.getLogger(__name__)

_MOST_ON_WINDOWS = 61  # ProcessPoolExecutor's limit there
_CONNECT_SECONDS = 5
_RESUME = "The finished rounds are kept: run the same command to go on."


class Workers(NamedTuple):
    submit: Callable[..., Any]  # takes a function and its arguments, and gives a future with a `result()`
    size: Callable[[], int]  # a cluster grows and shrinks


@contextmanager
def local_workers(count: int | None = None) -> Iterator[Workers]:
    """By default, one for each core that this process may use."""
    size = count or usable_cores()
    context = multiprocessing.get_context("spawn")
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(
        min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size,
        context,
        initializer=_follow_parent,
        initargs=(lifeline,),
    )
    try:
        yield Workers(pool.submit, lambda: size)
    except BrokenExecutor:
        raise UserError(f"A worker died, perhaps for want of memory. {_RESUME}") from None
    finally:
        our_end.close()  # first, so that nobody waits for a round that is no longer wanted
        pool.shutdown(cancel_futures=True)


@contextmanager
def cluster_workers(address: str, key: Path | None = None, *, allow_open: bool = False) -> Iterator[Workers]:
    """Dask itself plays a lost worker's rounds again elsewhere."""
    try:
        from distributed import Client, KilledWorker

        from agents.lab.cluster_access import security_for
    except ImportError:
        raise SettingsError('--cluster needs Dask. Install it: pip install "crowdfight[cluster]"') from None
    logging.getLogger("distributed.client").addFilter(_has_no_traceback)
    try:
        security = security_for(address, key, allow_open=allow_open)
        client = Client(address, security=security, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        with_key = ", and --cluster-key the same key as it has" if key else ""
        raise UserError(
            f"No Dask scheduler answers at {address}. Give --cluster the one that `dask scheduler` prints"
            f"{with_key}."
        ) from None

    @lru_cache(maxsize=1)
    def threads_in(_second: int) -> int:
        return sum(client.nthreads().values())

    try:
        if not client.nthreads():
            _log.warning(
                "The cluster has no workers yet. Start some with `dask worker`, as docs/papers.md shows."
            )
        # Not Dask's Executor, whose futures wait for ever if the scheduler is lost.
        yield Workers(partial(client.submit, pure=False), lambda: max(threads_in(int(time.monotonic())), 1))
    except KilledWorker:
        raise UserError(f"Every worker given one round died. See the workers' logs. {_RESUME}") from None
    except ImportError as error:
        raise UserError(f"A worker says: {error}. Install this version of crowdfight on each.") from None
    except Exception as error:  # Dask has many ways to say this
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise UserError(f"The scheduler at {address} was lost. {_RESUME}") from None
        raise
    finally:
        with suppress(OSError):
            client.close()


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs one for a lost connection, which is reported here in a sentence."""
    return not record.exc_info


def _follow_parent(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end when it closes the pipe, as it does even if it is killed."""

    def exit_when_cut() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_cut, daemon=True).start()
