"""The saved login."""

import json
import logging
import os
import re
import tempfile
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

from bot.chat.twitch.errors import LoginLostError
from bot.errors import ShowError
from bot.folders import user_folder

logger = logging.getLogger(__name__)

FORMAT = "crowdfight-login/1"
_LARGEST_FILE = 16_384


@dataclass(frozen=True)
class Login:
    client_id: str
    name: str
    access_token: str = field(repr=False)
    refresh_token: str = field(repr=False)


class TokenFile:
    """Read afresh on every use, because a refresh token works once and another process may have spent it."""

    def __init__(self) -> None:
        self.path = user_folder() / "login.json"
        self._unsaved: Login | None = None
        self._known_stamp = self._stamp()

    @property
    def changed(self) -> bool:
        """Whether another process has written or deleted the file since this one last used it."""
        return self._stamp() != self._known_stamp

    def load(self) -> Login | None:
        """None if nobody has logged in."""
        if self._unsaved and not self.changed:
            return self._unsaved
        self._unsaved, self._known_stamp = None, self._stamp()
        try:
            with self.path.open("rb") as file:
                return _parse(file.read(_LARGEST_FILE))
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise LoginLostError(f"The saved login cannot be read ({error.strerror})") from None

    def save(self, login: Login) -> None:
        try:
            _replace(self.path, json.dumps({"format": FORMAT, **asdict(login)}, indent=2) + "\n")
        except OSError as error:
            raise ShowError(
                f"The login cannot be saved in {self.path.parent} ({error.strerror}). "
                "Free some space there, or set CROWDFIGHT_HOME to a folder you can write to."
            ) from None
        self._unsaved, self._known_stamp = None, self._stamp()

    def keep(self, login: Login) -> None:
        """Save refreshed tokens, or failing that remember them for the rest of the show."""
        try:
            self.save(login)
        except ShowError as error:
            logger.warning("%s", error)
            self._unsaved = login

    def forget(self) -> bool:
        """Whether there was a login to delete."""
        try:
            self.path.unlink()
        except FileNotFoundError:
            return False
        except OSError as error:
            raise ShowError(f"{self.path} cannot be deleted ({error.strerror}). Delete it by hand.") from None
        return True

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_mtime_ns


def _parse(content: bytes) -> Login:
    damaged = LoginLostError("The saved login is damaged")
    try:
        saved = json.loads(content)
        if saved["format"] != FORMAT:
            newer = re.fullmatch(r"crowdfight-login/\d+", saved["format"])
            raise LoginLostError("The saved login is from a newer crowdfight") if newer else damaged
        values = [saved[part.name] for part in fields(Login)]
        if not all(re.fullmatch(r"[!-~]+", value) for value in values):  # they travel in HTTP headers
            raise damaged
    except (ValueError, LookupError, TypeError, RecursionError):
        raise damaged from None
    return Login(*values)


def _replace(path: Path, text: str) -> None:
    """All or nothing, and readable by the user alone, as mkstemp makes it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
