"""The file in which the app keeps what was typed into its page."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import TypeAdapter

from common.errors import UserError
from common.stored_files import NewerFormatError, is_format, make_folder, replace_file, set_aside, user_folder
from common.textfiles import read_text

FORMAT = "crowdfight-settings/1"
_LARGEST_FILE = 100_000


class SettingsFile:
    """`values` are texts by name, as flags would give them. `trouble` says why a file was not read."""

    def __init__(self, check: Callable[[Mapping[str, str]], object]) -> None:
        """A file counts as damaged if `check` refuses its values."""
        self.path = user_folder() / "settings.json"
        self.values: dict[str, str] = {}
        self.trouble = ""
        self._must_be_kept = False
        try:
            if self.path.exists():
                check(values := self._read())
                self.values = values
        except NewerFormatError as error:
            self.trouble, self._must_be_kept = f"{error} Until then, nothing can be saved.", True
        except (UserError, OSError, ValueError, LookupError, TypeError, RecursionError):
            self._set_aside()

    def save(self, values: Mapping[str, str]) -> None:
        """Only its owner can read it, because it holds OBS's password and YouTube's key."""
        if self._must_be_kept:
            raise UserError(self.trouble)
        text = json.dumps({"format": FORMAT, "settings": dict(sorted(values.items()))}, indent=2) + "\n"
        try:
            make_folder(self.path.parent)
            replace_file(self.path, text.encode(), private=True)
        except OSError as error:
            raise UserError(
                f"That cannot be saved in {self.path.parent} ({error.strerror}). "
                "Free some space on that disk, and try again."
            ) from None
        self.values = dict(values)

    def _read(self) -> dict[str, str]:
        found: Any = json.loads(read_text(self.path, _LARGEST_FILE, fix=""))
        if not is_format(found["format"], FORMAT, self.path):
            raise ValueError
        return TypeAdapter(dict[str, str]).validate_python(found["settings"])

    def _set_aside(self) -> None:
        try:
            aside = set_aside(self.path)
            self.trouble = (
                f"Your saved settings were damaged, so set them again. The old file is now {aside}."
            )
        except OSError as error:
            self.trouble = f"{self.path} cannot be read ({error.strerror}). Move it away, and start again."
            self._must_be_kept = True
