"""Settings that many commands share."""

from pathlib import Path

from bot.settings.declaring import Settings, setting


class GeneralSettings(Settings, title="Output"):
    """Every command has these."""

    verbose: bool = setting(default=False, about="Log details that help with a bug report.")
    home: Path | None = setting(
        default=None, flag=False, about="The folder for the login and the journals, instead of the usual one."
    )


class JsonSettings(Settings, title="Output"):
    json: bool = setting(default=False, about="Print the result as JSON.")


class RecordSettings(Settings, title="Output"):
    record: Path | None = setting(default=None, metavar="DIR", about="Save each round there, frame by frame.")
