"""One app runs for each user. A second launch finds its page here."""

import re
import time
from contextlib import suppress
from html import escape

from filelock import FileLock, Timeout

from common.errors import UserError
from common.stored_files import make_folder, replace_file, user_folder

_FORMAT = "crowdfight-launch/1"
_SECONDS_TO_START = 20


class Instance:
    """`page` is a file that only its owner can read, and that leads a browser to the app with its key."""

    def __init__(self) -> None:
        self.page = user_folder() / "open-crowdfight.html"
        self._lock = FileLock(user_folder() / "app.lock")  # the system frees it in a crash

    def find_other(self) -> str | None:
        """The address of the app that already runs. If there is none, this one takes its place."""
        deadline = time.monotonic() + _SECONDS_TO_START
        while not self._claim():
            with suppress(OSError):
                if found := re.search(r'url=([^"]+)"', self.page.read_text(encoding="utf-8")):
                    return found[1]
            if time.monotonic() > deadline:
                raise UserError(
                    "crowdfight is running, but has no page. End it in the Task Manager, and try again."
                )
            time.sleep(0.1)
        return None

    def publish(self, address: str) -> None:
        text = (
            f'<meta name="format" content="{_FORMAT}">'
            f'<meta http-equiv="refresh" content="0;url={escape(address)}">'
        )
        with suppress(OSError):  # the page says so, as soon as something is to be saved
            replace_file(self.page, text.encode(), private=True)

    def close(self) -> None:
        with suppress(OSError):
            self.page.unlink()
        self._lock.release()

    def _claim(self) -> bool:
        try:
            make_folder(self.page.parent)
            self._lock.acquire(blocking=False)
            self.page.unlink(missing_ok=True)  # left by a crash
        except Timeout:
            return False
        except OSError:
            pass  # a full disk must not keep the page from opening
        return True
