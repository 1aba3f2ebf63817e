"""Errors that the command line prints as a sentence instead of a traceback."""


class UserError(Exception):
    """Something the user can put right. The text gives the cause, then the fix. Exit status 1."""


class SettingsError(UserError):
    """Wrong usage, or settings that are wrong or do not fit together. Exit status 2."""


class GameLostError(UserError):
    """The game stalled, closed or died. Opening it again may cure this."""
