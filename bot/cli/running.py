"""Running one show from the terminal, until it ends or Ctrl-C ends it."""

import json
import logging
from contextlib import suppress

from bot.app.app import App
from bot.app.choosing import Chooser
from bot.app.opening import open_show, start_journal
from bot.app.snapshots import snapshot_of
from bot.cli.browser import open_in_browser
from bot.cli.closing import closing_lines
from bot.cli.console import progress, status_in_background
from bot.cli.status import status_line
from bot.records.journal.writer import Journal
from bot.settings.output import JsonSettings
from bot.settings.show import AppSettings
from bot.show.config import ShowConfig
from bot.show.show import Show
from common.event_loop import run_until_interrupted
from overlays.snapshot import as_state

_log = logging.getLogger(__name__)

_TOTALS = ("time", "score", "votes", "dropped_messages", "frames", "late_frames")


def run_show(
    config: ShowConfig, settings: AppSettings, output: JsonSettings, *, open_browser: bool = False
) -> None:
    fight = config.options.lineup.fight
    if config.replay and not fight.speed:
        show, journal = _fast_forward(config, config.replay.duration)
    else:
        app = App(settings, Chooser(config.options.choices.given, saves=False))
        with suppress(KeyboardInterrupt), status_in_background(lambda: status_line(app.snapshot)):
            run_until_interrupted(_in_real_time(app, config, open_browser))
        if not (app.show and app.journal):  # stopped before it had opened
            return
        show, journal = app.show, app.journal
    if output.json_:
        state = as_state(snapshot_of(show))
        details = {"seed": fight.seed, "journal": journal.path and str(journal.path)}
        print(json.dumps({**{name: state[name] for name in _TOTALS}, **details}, indent=2))
    elif journal.path and journal.health.state == "ok":
        print(*closing_lines(journal.path), sep="\n")


async def _in_real_time(app: App, config: ShowConfig, open_browser: bool) -> None:
    async with app:
        await app.start(config)
        if url := app.url:
            _log.info("Watch and control the show at %s/", url)
            _log.info("For OBS: %s/overlay and %s/arena", url, url)
        _log.info("Press Ctrl-C to end the show.")
        if url and open_browser:
            open_in_browser(url)
        await app.wait()


def _fast_forward(config: ShowConfig, duration: float) -> tuple[Show, Journal]:
    # It loads Numba, which a show in real time leaves to its worker.
    from bot.show.fast_forward import FastForward

    journal, failed = start_journal(config), True
    try:
        show = open_show(config, journal)
        with suppress(KeyboardInterrupt), progress("Replaying", duration) as show_progress:
            FastForward(show, show_progress).run()
        failed = False
    finally:
        journal.close(failed=failed)
    return show, journal
