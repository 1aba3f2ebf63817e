"""Every way of asking the program to stop acts as Ctrl-C, and only the main process answers it."""

import os
import signal
import sys
import time
from collections.abc import Callable

_CONSOLE_CLOSES = (2, 5, 6)  # Windows' events for a closed window, a log-off and a shutdown
_SECONDS_TO_CLOSE = 4.5  # Windows allows 5
_console_handlers: list[object] = []  # Windows holds only their addresses


def treat_every_stop_as_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's `&` starts us with it ignored
    signal.signal(signal.SIGTERM, _interrupt)
    terminals = [stream.fileno() for stream in (sys.stdout, sys.stderr) if stream and stream.isatty()]
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, _interrupt)
        _on_console_close(_interrupt)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup asks us to carry on

        def leave_terminal(*_: object) -> None:
            # A shell sends a second one, which would cut the orderly end short.
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            for terminal in terminals:
                discard_output(terminal)
            _interrupt()

        signal.signal(signal.SIGHUP, leave_terminal)


def leave_stopping_to_parent() -> None:
    """A terminal signals all of its processes, but the parent ends its child in good order."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        signal.signal(signal.SIGBREAK, signal.SIG_IGN)
        _on_console_close(lambda: None)
    else:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)


def discard_output(descriptor: int) -> None:
    """For an output that has failed, so that no later write, nor Python's last flush, fails as well."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def _interrupt(*_: object) -> None:
    signal.raise_signal(signal.SIGINT)


def _on_console_close(action: Callable[[], None]) -> None:
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event in _CONSOLE_CLOSES:
                action()
                time.sleep(_SECONDS_TO_CLOSE)  # Windows kills the process as soon as this returns
            return event in _CONSOLE_CLOSES

        _console_handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_console_handlers[-1], True)
