"""Messages as the app's page words them."""

import re

from bot.app.desktop.form import label_of
from bot.app.desktop.preferences import OPTIONS
from common.errors import UserError

_FLAG = re.compile(r"(?<![\w'\"-])--([a-z][a-z-]*)")


def in_page_words(error: UserError | str) -> str:
    """With the page's own fix, and with each flag called by its label."""
    text = error if isinstance(error, str) else f"{error.problem} {error.fix.page}".strip()
    return _FLAG.sub(_label, text)


def _label(flag: re.Match[str]) -> str:
    name = flag[1].replace("-", "_")
    return f"“{label_of(name)}”" if name in (*OPTIONS, "columns") else flag[0]  # a replay has that field
