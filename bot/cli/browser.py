"""Showing the user a page."""

import os
import sys
import threading
import webbrowser
from pathlib import Path


def open_in_browser(url: str, *, waits: bool = False) -> None:
    """In a thread, because some launchers wait for the browser to close. A command that ends next `waits`."""
    if _has_screen():
        threading.Thread(target=webbrowser.open, args=[url], daemon=not waits).start()


def open_saved_page(path: Path) -> None:
    """Only for a person at a terminal, and not for a script."""
    if _has_screen() and sys.stdout.isatty():
        webbrowser.open(path.resolve().as_uri())


def _has_screen() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
