"""The control page's ghost button. The learning runs in a process of its own, so the show never waits."""

import asyncio
import logging
import os
import sys
from pathlib import Path

from bot.app.processes import in_own_process
from bot.fight.messages import GameReady
from bot.show.casting import name_of_person
from bot.show.commands import MakeGhost
from bot.show.events import ShowEvent
from bot.show.show import Show
from common.errors import UserError
from common.model import GhostStatus

_log = logging.getLogger(__name__)

_LONGEST_LEARNING = 600  # seconds, with the compiling on a slow computer


class GhostMaker:
    """Its `listen` is a listener."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._character: str | None = None  # that the person played last
        self._task: asyncio.Task[None] | None = None

    def listen(self, event: ShowEvent) -> None:
        if isinstance(event, GameReady) and self._show.board.has_person:
            self._character = event.sheets[1 - self._show.board.fight.agent_side].get("name")
        elif isinstance(event, MakeGhost) and self._show.ghost.state != "learning":
            self._show.apply(GhostStatus("learning"))
            self._task = asyncio.create_task(self._make())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _make(self) -> None:
        options = self._show.options
        work = name_of_person(options.settings), self._character, options.lineup.fight.characters_folder
        try:
            status = await in_own_process(_learn, *work, seconds=_LONGEST_LEARNING)
        except UserError as error:
            status = GhostStatus("failed", str(error))
        _log.info("%s", status.detail)
        self._show.apply(status)


def _learn(person: str, character: str | None, characters: Path | None) -> GhostStatus:
    logging.disable()  # this process has no console of its own
    if sys.platform != "win32":
        os.nice(10)
    from agents.lab.ghosts import make_ghost
    from agents.players.ghost.files import ghost_name_for, played_rounds

    if not (rounds := played_rounds(person)):
        raise UserError(
            "A ghost needs three minutes of your play. Choose yourself as the opponent, and fight."
        )
    made = make_ghost(ghost_name_for(person), rounds, characters=characters, character=character)
    return GhostStatus("ready", str(made), made.player)
