"""Where `rates`, `report` and `fingerprint` put their pictures."""

from pathlib import Path

from bot.settings.declaring import Settings, setting


def _page(text: str) -> Path:
    """So that a slip of the hand cannot overwrite a log or a recording."""
    if not text.lower().endswith((".html", ".htm")):
        raise ValueError("it should end in .html")
    return Path(text).expanduser()


class PlotSettings(Settings, title="Output"):
    plot: Path | None = setting(
        default=None, metavar="FILE", about="Also draw PF, NF and F, as .png, .svg, .pdf or .jpg."
    )


class HtmlSettings(Settings, title="Output"):
    html: Path | None = setting(
        default=None, metavar="FILE", parse=_page, about="Save the result there as a web page."
    )
