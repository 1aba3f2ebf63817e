"""`report`: the night as one page."""

from pathlib import Path
from typing import Annotated

from bot.cli.parser import Argument
from bot.settings.output import HtmlSettings
from bot.settings.show import BrowserSettings

JournalArgument = Annotated[Path | None, Argument(metavar="[JOURNAL]", help="By default the latest.")]


def report(output: HtmlSettings, browser: BrowserSettings, journal: JournalArgument = None) -> None:
    """Turn a show's journal into one page: rounds, voters and moments to clip.

    Without --html, the page is saved beside the journal.

    Example: crowdfight report --html tonight.html
    """
    from bot.cli.browser import open_saved_page
    from bot.cli.console import progress
    from bot.journal.files import latest_journal
    from bot.journal.summing_up import read_summary, read_turnout
    from overlays.reports.document import save_page
    from overlays.reports.show_page import show_page

    journal = journal or latest_journal()
    with progress("Reading the journal"):
        page = show_page(read_summary(journal), read_turnout(journal))
    path = (output.html or journal.with_suffix(".html")).resolve()
    save_page(page, path)
    print(path)
    if not browser.no_browser:
        open_saved_page(path)
