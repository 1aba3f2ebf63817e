"""`report`: the night as one page."""

from pathlib import Path
from typing import Annotated

from bot.cli.wiring import Argument
from bot.settings.reports import HtmlSettings
from bot.settings.show import BrowserSettings

JournalArgument = Annotated[Path | None, Argument(metavar="[JOURNAL]", help="By default the latest.")]


def report(output: HtmlSettings, browser: BrowserSettings, journal: JournalArgument = None) -> None:
    """Turn a show's journal into one page: rounds, voters and moments to clip.

    Without --html, the page is saved beside the journal.

    Example: crowdfight report --html tonight.html
    """
    from bot.cli.browser import open_saved_page
    from bot.cli.console import progress
    from bot.journal.folder import latest_journal
    from bot.journal.night import read_night, read_turnout
    from overlays.reports.document import save_page
    from overlays.reports.night_page import night_page

    journal = journal or latest_journal()
    with progress("Reading the journal"):
        page = night_page(read_night(journal), read_turnout(journal))
    path = (output.html or journal.with_suffix(".html")).resolve()
    save_page(page, path)
    print(path)
    if not browser.no_browser:
        open_saved_page(path)
