"""The `.env` file, as Notepad saves it."""

import io
import re
from pathlib import Path

from dotenv.parser import parse_stream

from common.errors import SettingsError
from common.textfiles import decode, read_small

_NAMES = (".env", ".env.txt")  # Notepad adds .txt unasked, and Explorer hides it
_LARGEST = 1_000_000  # bytes
_QUOTED_VALUE = re.compile(r"""^([^=#\n]*=[ \t]*)(["'“‘])(.*)["'”’](?=[ \t]*(#.*)?$)""", re.MULTILINE)


def read_env_file(folder: Path) -> dict[str, str]:
    """By upper-case name. Empty if there is no such file."""
    path = next((folder / name for name in _NAMES if (folder / name).is_file()), None)
    if path is None:
        return {}
    text = decode(read_small(path, _LARGEST, fix="Start again from .env.example."))
    text = _QUOTED_VALUE.sub(_taken_literally, text)
    values = {}
    for binding in parse_stream(io.StringIO(text)):
        if binding.error or (binding.key and binding.value is None):
            # The line itself is not shown, because it may hold the password.
            source = binding.original.string
            line = binding.original.line + source[: len(source) - len(source.lstrip())].count("\n")
            raise SettingsError(f"{path}, line {line} is not NAME=value. Correct it, or start it with #.")
        if binding.key and binding.value:
            values[binding.key.upper()] = binding.value
    return values


def _taken_literally(match: re.Match[str]) -> str:
    """dotenv would read the backslash of "C:\\new" as an escape."""
    return match[1] + "'" + match[3].replace("\\", "\\\\").replace("'", "\\'") + "'"
