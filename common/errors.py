"""Errors that are shown as sentences instead of a traceback."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Fix:
    """What to do, where that differs between the terminal and the app's page."""

    terminal: str
    page: str


class UserError(Exception):
    """Something the user can put right. `problem` may end with a fix that suits all. Exit status 1."""

    def __init__(self, problem: str, fix: str | Fix = "") -> None:
        super().__init__(problem)
        self.problem = problem
        self.fix = fix if isinstance(fix, Fix) else Fix(fix, fix)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.problem, self.fix.terminal)))

    def __reduce__(self) -> tuple[Any, ...]:
        """The usual way calls the constructor, whose arguments differ among the subclasses."""
        return Exception.__new__, (type(self), *self.args), vars(self)


class SettingsError(UserError):
    """Wrong usage, or settings that are wrong or do not fit together. Exit status 2."""


class GameLostError(UserError):
    """The game stalled, closed or died. Opening it again may cure this."""
