"""Work on the disk that is done again and again in a thread, so that the disk never holds a show up."""

import logging
import threading
from collections.abc import Callable

_log = logging.getLogger(__name__)

_REST_SECONDS = 0.25


class Chore:
    def __init__(self, work: Callable[[], None]) -> None:
        self._work, self._woken, self._is_closing = work, threading.Event(), False
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def close(self, seconds: float) -> None:
        """Has it done one last time, and waits that long for it."""
        self._is_closing = True
        self.wake()
        self._thread.join(seconds)

    def _run(self) -> None:
        is_last, has_crashed = False, False
        while not is_last:
            self._woken.clear()
            is_last = self._is_closing
            try:
                self._work()
            except Exception:  # whatever it is, the thread must live to try again
                if not has_crashed:
                    _log.exception("Work on your folder failed, and will be tried again.")
                has_crashed = True
            if not self._is_closing:
                self._woken.wait(_REST_SECONDS)
