"""Showing the user a page."""

import os
import sys
import threading
import webbrowser


def open_in_browser(url: str) -> None:
    """Does nothing without a screen, where a text browser would take over the terminal."""
    if sys.platform in ("win32", "darwin") or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"}:
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()  # some launchers block
