"""`study`: the first paper's experiment."""

import json
import logging
from dataclasses import asdict

from bot.settings.lab import StudySettings
from bot.settings.output import JsonSettings
from bot.settings.show import BrowserSettings
from common.errors import UserError

_log = logging.getLogger(__name__)


def study(settings: StudySettings, output: JsonSettings, browser: BrowserSettings) -> None:
    """Repeat the first paper's test of how closely agents follow F.

    --rounds is for each agent, opponent and F: by default 8, and 1000 in the
    paper. The paper's agents get 80 playouts. Run it again to resume.

    Example: crowdfight study --agents gbeai,rsfai --rounds 1000 --out full
    """
    from agents.lab.study import run_study
    from agents.lab.summary import showcase_recordings, summarise
    from agents.lab.workers import cluster_workers, local_workers
    from bot.cli.browser import open_saved_page
    from bot.cli.console import progress
    from bot.cli.tables import print_table
    from overlays.reports import study_page, study_tables

    design = settings.design()
    workers = cluster_workers(settings.cluster) if settings.cluster else local_workers(settings.workers)
    _log.info("A study of %s rounds, in %s", f"{design.total:,}", settings.out)
    try:
        with progress("Fighting", design.total) as show_progress:
            finished = run_study(design, settings.out, workers, show_progress)
    except KeyboardInterrupt:
        _log.warning("Stopped. The finished rounds are kept: run the same command to go on.")
        raise

    summary = summarise(finished)
    try:
        recordings = {row.agent: showcase_recordings(finished, row) for row in summary.table}
    except UserError as error:
        _log.warning("The report will have no rounds to watch. %s", error)
        recordings = {}
    figures = asdict(summary)
    report = study_page.save_report(settings.out, figures, recordings)
    if output.json_:
        print(json.dumps(figures))
    else:
        print_table(study_tables.TRACKING, *study_tables.tracking(figures), text_columns=3)
        if summary.table:
            print_table(study_tables.TABLE_II, *study_tables.table_ii(figures))
        print(report)
    if not browser.no_browser:
        open_saved_page(report)
