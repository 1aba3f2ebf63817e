"""The file of the names' rules, which every copy of the program shares. Raises OSError or a UserError."""

import json
import logging
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from filelock import FileLock
from pydantic import TypeAdapter

from bot.records.names.rules import NameRules
from common.stored_files import is_format, make_folder, replace_file, set_aside, user_folder

_log = logging.getLogger(__name__)

FORMAT = "crowdfight-names/1"

_LOCK_SECONDS = 2
_RULES = TypeAdapter(NameRules)

Change = Callable[[NameRules], NameRules]


def rules_file() -> Path:
    return user_folder() / "names.json"


def load_rules() -> NameRules:
    return _read() or change_rules()


def change_rules(*changes: Change) -> NameRules:
    """All or nothing. It returns once the disk has them."""
    make_folder(user_folder())
    with FileLock(rules_file().with_suffix(".lock"), _LOCK_SECONDS):
        rules = _read() or _start_again()
        for change in changes:
            rules = change(rules)
        stored = {"format": FORMAT, **_RULES.dump_python(rules)}
        replace_file(rules_file(), json.dumps(stored, default=sorted).encode())
    return rules


def _read() -> NameRules | None:
    """None if the file is damaged."""
    try:
        return _parse(rules_file().read_bytes())
    except FileNotFoundError:
        return _parse(json.dumps({"format": FORMAT}).encode())


@lru_cache(maxsize=1)  # a show looks at the file several times a second
def _parse(data: bytes) -> NameRules | None:
    try:
        stored = json.loads(data)
        return _RULES.validate_python(stored) if is_format(stored["format"], FORMAT, rules_file()) else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def _start_again() -> NameRules:
    _log.warning(
        "The list of hidden names was damaged, and is now %s. Viewers go by stand-ins until you have hidden "
        "those names again and switched names back on, under Names on the control page.",
        set_aside(rules_file()),
    )
    return NameRules(are_off=True)
