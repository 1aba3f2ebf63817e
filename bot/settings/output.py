"""What commands print and save, and where."""

from pathlib import Path
from typing import Annotated

from annotated_types import Interval

from bot.settings.base import Settings, parsed_by, setting


class GeneralSettings(Settings, title="Output"):
    """Every command has these."""

    verbose: bool = setting(default=False, about="Log details that help with a bug report.")
    home: Path | None = setting(
        default=None, flag=False, about="The folder for the login and the journals, instead of the usual one."
    )


class JsonSettings(Settings, title="Output"):
    json_: bool = setting(default=False, about="Print the result as JSON.")


class RecordSettings(Settings, title="Output"):
    record: Path | None = setting(
        default=None,
        metavar="DIR",
        about="Save each round there, frame by frame.",
        applies="from the next show",
    )


def _page(text: str) -> Path:
    """So that a slip of the hand cannot overwrite a log or a recording."""
    if not text.lower().endswith((".html", ".htm")):
        raise ValueError("it should end in .html")
    return Path(text)


class PlotSettings(Settings, title="Output"):
    plot: Path | None = setting(
        default=None, metavar="FILE", about="Also draw PF, NF and F, as .png, .svg, .pdf or .jpg."
    )


class HtmlSettings(Settings, title="Output"):
    html: Annotated[Path | None, parsed_by(_page)] = setting(
        default=None, metavar="FILE", about="Save the result there as a web page."
    )


class StandingsSettings(Settings, title="Standings"):
    tonight: bool = setting(default=False, about="Only the latest night's points.")
    season: Annotated[int, Interval(ge=1, le=10**9)] | None = setting(
        default=None, metavar="N", about="An earlier season."
    )
    top: Annotated[int, Interval(ge=1, le=10**9)] | None = setting(
        default=None, metavar="N", about="How many viewers. By default 20, and all with --json."
    )
