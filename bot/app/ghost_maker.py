"""The control page's ghost button. The learning runs in a process of its own, so the show never waits."""

import asyncio
import logging
import multiprocessing
import os
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from bot.fight.messages import GameReady
from bot.show.casting import name_of_person
from bot.show.commands import MakeGhost
from bot.show.events import ShowEvent
from bot.show.show import Show
from common.errors import UserError
from common.model import GhostStatus
from common.signals import leave_stopping_to_parent

_log = logging.getLogger(__name__)

_SPAWN = multiprocessing.get_context("spawn")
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
        show = self._show
        answers, its_answers = _SPAWN.Pipe(duplex=False)
        work = (
            name_of_person(show.options.settings),
            self._character,
            show.options.lineup.fight.characters_folder,
            its_answers,
        )
        process = _SPAWN.Process(target=_learn, args=work, daemon=True)
        try:
            with its_answers:
                await asyncio.to_thread(process.start)
            show.ghost = await asyncio.wait_for(asyncio.to_thread(answers.recv), _LONGEST_LEARNING)
        except (EOFError, OSError):
            show.ghost = GhostStatus("failed", "The learning stopped. Close other programs, and try again.")
        finally:
            if process.is_alive():
                process.kill()
        _log.info("%s", show.ghost.detail)


def _learn(person: str, character: str | None, characters: Path | None, answers: Connection) -> None:
    leave_stopping_to_parent()
    logging.disable()  # this process has no console of its own
    if sys.platform != "win32":
        os.nice(10)
    from agents.lab.ghosts import make_ghost
    from agents.players.ghost.files import ghost_name_for, played_rounds

    try:
        if not (rounds := played_rounds(person)):
            raise UserError(
                "A ghost needs three minutes of your play. Choose yourself as the opponent, and fight."
            )
        made = make_ghost(ghost_name_for(person), rounds, characters=characters, character=character)
        answers.send(GhostStatus("ready", str(made), made.player))
    except UserError as error:
        answers.send(GhostStatus("failed", str(error)))
