"""Errors that the command line prints as a sentence instead of a traceback."""


class ShowError(Exception):
    """Something the user can put right. The text gives the cause, then the fix. Exit status 1."""


class SettingsError(ShowError):
    """Wrong usage or a wrong setting. Exit status 2."""
