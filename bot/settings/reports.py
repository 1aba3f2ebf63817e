"""Where `rates` and `report` put their pictures."""

from pathlib import Path

from bot.settings.declaring import Settings, setting


class PlotSettings(Settings, title="Output"):
    plot: Path | None = setting(
        default=None, metavar="FILE", about="Also draw PF, NF and F, as .png, .svg, .pdf or .jpg."
    )


class ReportSettings(Settings, title="Output"):
    html: Path | None = setting(
        default=None, metavar="FILE", about="Where to save the page. By default beside the journal."
    )
