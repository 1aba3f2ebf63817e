"""The program in a download. Double-clicked, it is `crowdfight app`, with a log in place of a terminal."""

import multiprocessing
import os
import runpy
import sys
import tempfile
import traceback
import webbrowser
from contextlib import suppress
from html import escape
from io import StringIO
from pathlib import Path
from typing import TextIO

_LARGEST_LOG = 1_000_000  # bytes


def main() -> None:
    os.environ["NUMBA_CPU_NAME"] = "generic"  # what the shipped code was compiled for
    multiprocessing.freeze_support()
    _hide_own_libraries()
    if sys.argv[1:3] == ["-I", "-S"]:  # called as Python, to watch over the real game
        sys.argv = sys.argv[3:]
        runpy.run_module("agents.games.fightingice.kill_with_parent", run_name="__main__")
    elif sys.argv[1:]:
        _run_command()
    else:
        _run_app()


def _hide_own_libraries() -> None:
    """A browser or Java would load them in place of the system's. Our own processes find them again."""
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
        os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def _run_command() -> None:
    from bot.cli import main as crowdfight

    crowdfight()


def _run_app() -> None:
    log = sys.stdout = sys.stderr = _open_log()
    began = log.tell()
    sys.argv.append("app")
    try:
        _run_command()
    except SystemExit as ending:
        if not ending.code:
            return
    except Exception:
        traceback.print_exc()
    log.seek(began)
    _show_failure(log.read())
    sys.exit(1)


def _open_log() -> TextIO:
    with suppress(OSError, ImportError):
        from common.stored_files import user_folder

        path = user_folder() / "crowdfight.log"
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        log = path.open("a+", encoding="utf-8", errors="backslashreplace", buffering=1)
        os.dup2(log.fileno(), 2)  # for the fight's process
        return log
    return StringIO()


def _show_failure(text: str) -> None:
    page = f"""<!doctype html><meta charset="utf-8"><title>crowdfight</title>
<h1>crowdfight has stopped</h1>
<pre style="white-space: pre-wrap">{escape(text)}</pre>
<p>If that gives no fix, unpack the whole download again, and start the program in the unpacked folder."""
    with tempfile.NamedTemporaryFile(
        "w", encoding="utf-8", prefix="crowdfight-", suffix=".html", delete=False
    ) as file:
        file.write(page)
    webbrowser.open(Path(file.name).as_uri())


if __name__ == "__main__":
    main()
