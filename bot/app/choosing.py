"""The one way by which the streamer's choices change: they are checked, saved and applied."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.app.settings_file import SettingsFile
from bot.fight.messages import Roster
from bot.fight.process import FightProcess
from bot.settings.choices import GROUPS, Choices, Texts
from bot.settings.loading import GivenSettings
from bot.show.commands import ChangeOptions
from bot.show.events import ShowEvent
from bot.show.options import ShowOptions
from bot.show.show import Show
from common.errors import UserError

_log = logging.getLogger(__name__)

Check = Callable[[ShowOptions], Awaitable[None]]  # it refuses with a UserError


class Chooser:
    """While a show runs, its options hold the choices. Between shows, only what is given or saved is left."""

    def __init__(self, given: GivenSettings, *, saves: bool) -> None:
        self.show: Show | None = None
        self._given, self._turn = given, asyncio.Lock()
        self._saving: asyncio.Task[None] | None = None
        self.file = (
            SettingsFile(lambda saved: [Choices(given, saved).load(each) for each in GROUPS])
            if saves
            else None
        )

    @property
    def lasting(self) -> Choices:
        """What the next show would start with."""
        return Choices(self._given, self.file.values if self.file else None)

    @property
    def choices(self) -> Choices:
        return self.show.options.choices if self.show else self.lasting

    async def change(self, changes: Texts, check: Check) -> None:
        """All or nothing."""
        async with self._turn:
            choices, show = self.choices.changed(changes), self.show
            options = await asyncio.to_thread(show.options.remade if show else ShowOptions.of, choices)
            await check(options)
            await self._save(choices)
            if show:
                show.apply(ChangeOptions(show.time, options))

    def listen(self, event: ShowEvent) -> None:
        """The show itself takes back a choice that could not fight."""
        if isinstance(event, ChangeOptions) and not self._turn.locked():
            self._saving = asyncio.create_task(self._save_quietly())

    async def _save(self, choices: Choices) -> None:
        if self.file and choices.saved is not None and choices.saved != self.file.values:
            await asyncio.to_thread(self.file.save, choices.saved)

    async def _save_quietly(self) -> None:
        async with self._turn:
            try:
                await self._save(self.choices)
            except UserError as error:
                _log.warning("%s", error)


async def prepare_fights(options: ShowOptions) -> Roster:
    """Refuses what could not be played, and compiles the rest, in a process that then ends."""
    fight = FightProcess(has_pages=True, record=None)
    try:
        return await fight.prepare(options.fights_to_prepare())
    finally:
        await fight.close()
