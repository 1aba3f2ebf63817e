"""Messages as the control page words them."""

import re

from bot.settings.choices import OPTIONS
from common.errors import UserError

_FLAG = re.compile(r"(?<![\w'\"-])--([a-z][a-z-]*)")


def in_page_words(error: UserError | str) -> str:
    """With the page's own fix, and with each flag called by its label."""
    text = error if isinstance(error, str) else f"{error.problem} {error.fix.page}".strip()
    return _FLAG.sub(_label, text)


def _label(flag: re.Match[str]) -> str:
    name = flag[1].replace("-", "_")
    labels = {"columns": "Columns"} | {
        name: option.label for name, option in OPTIONS.items()
    }  # a replay's too
    return f"“{labels[name]}”" if name in labels else flag[0]
