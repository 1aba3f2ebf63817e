"""From a show's settings to a running show, and its last words in the terminal."""

import json
import logging
import math
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from bot.cli.browser import open_in_browser
from bot.cli.console import progress, status_in_background
from bot.crowd.tuning import Tuning
from bot.event_loop import run_until_interrupted
from bot.journal.closing import closing_lines
from bot.journal.entries import Start
from bot.journal.writer import Journal
from bot.settings.show import ShowSettings
from bot.show.billing import Billing
from bot.show.broadcast import Broadcast, Outlets, Pages
from bot.show.feeds import Feed
from bot.show.programme import Programme
from bot.show.show import Show
from bot.show.status import status_line
from overlays.snapshot import Source

if TYPE_CHECKING:
    from overlays.obs.address import ObsAddress
    from overlays.obs.link import ObsLink

_log = logging.getLogger(__name__)


class Staging:
    def __init__(
        self,
        settings: ShowSettings,
        source: Source,
        *,
        channel: str = "",
        speed: float = 1,
        open_browser: bool = False,
    ) -> None:
        self._settings = settings
        self._open_browser = open_browser
        self._obs = settings.obs_address() if settings.obs else None
        self._billing = Billing(
            source=source,
            channel=channel,
            agent_name=settings.agent_name,
            opponent_name=settings.opponent_name,
            crowd_backs=settings.crowd_backs,
        )
        if 1 < speed < math.inf and "think_ms" not in settings.chosen:
            settings = replace(settings, think_ms=settings.think_ms / speed)  # its share of a shorter frame
        self.plan = replace(settings.plan(in_show=True), speed=None if speed == math.inf else speed)
        self.teller = settings.teller()
        self.tuning = replace(
            Tuning(backs=self._billing.cheer_helps(settings.opponent)), **settings.chosen_tuning()
        )

    def run(self, feed: Feed) -> None:
        settings = self._settings
        with Journal(self._start()) as journal:
            show = Show(self._billing, self.plan, self.teller, self.tuning, journal)
            programme = Programme(
                plan=self.plan,
                rounds=settings.rounds,
                break_seconds=settings.break_seconds,
                record=settings.record,
                first_round=show.board.round.number,
            )
            with suppress(KeyboardInterrupt):  # the usual way to end a show
                (self._broadcast if self.plan.speed else self._fast_forward)(show, feed, programme)
        self._sum_up(show, feed, journal)

    def _start(self) -> Start:
        billing, words, settings = self._billing, self.teller.words, self._settings
        with_flags = (option.name for option in settings.options() if option.has_flag)  # so not the password
        chosen = {name: str(getattr(settings, name)) for name in with_flags if name in settings.chosen}
        return Start(
            time=0.0,
            utc=datetime.now(UTC),
            source=billing.source,
            channel=billing.channel,
            tuning=self.tuning,
            agent_name=billing.agent_name,
            opponent_name=billing.name_of(settings.opponent),
            cheer_word=words.cheer[0],
            jeer_word=words.jeer[0],
            settings={
                **chosen,
                "agent": settings.agent,
                "opponent": settings.opponent,
                "seed": self.plan.seed,
            },
        )

    def _broadcast(self, show: Show, feed: Feed, programme: Programme) -> None:
        settings = self._settings
        outlets = Outlets(
            pages=None if settings.no_pages else Pages(settings.host, settings.port, settings.words),
            link_obs=partial(self._link_obs, self._obs) if self._obs else None,
            on_air=self._greet,
        )
        broadcast = Broadcast(show, feed, programme, outlets)
        with status_in_background(lambda: status_line(broadcast.snapshot)):
            run_until_interrupted(broadcast.run())

    def _fast_forward(self, show: Show, feed: Feed, programme: Programme) -> None:
        from bot.show.fast_forward import fast_forward

        with progress("Replaying", feed.end) as show_progress:
            fast_forward(show, feed, programme, show_progress)

    def _link_obs(self, address: "ObsAddress", pages: str | None) -> "ObsLink":
        from overlays.obs.link import ObsLink

        return ObsLink(address, self._settings.obs_password, pages=pages, arena=self.plan.is_built_in)

    def _greet(self, url: str | None) -> None:
        if url:
            _log.info("Watch and control the show at %s/", url)
            _log.info("For OBS: %s/overlay and %s/arena", url, url)
        _log.info("Press Ctrl-C to end the show.")
        if url and self._open_browser:
            open_in_browser(url)

    def _sum_up(self, show: Show, feed: Feed, journal: Journal) -> None:
        if self._settings.json:
            totals = asdict(show.snapshot(dropped_messages=feed.dropped))
            wanted = ("time", "score", "votes", "dropped_messages", "frames", "late_frames")
            details = {"seed": self.plan.seed, "journal": journal.path and str(journal.path)}
            print(json.dumps({**{name: totals[name] for name in wanted}, **details}, indent=2))
        elif journal.path and not journal.stopped:
            print(*closing_lines(journal.path), sep="\n")
