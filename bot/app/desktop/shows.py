"""The app's shows, each made from its settings as `live`, `demo` and `replay` make theirs."""

import asyncio
from collections.abc import AsyncIterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from agents.fighters import ALL_ROUNDER, OWN_FIGHTERS
from agents.plan import HUMAN
from bot.app.chats import live_chats
from bot.chat.simulated import SimulatedChat
from bot.fight.messages import Roster
from bot.fight.process import FightProcess
from bot.records.logs.playback import Excerpt, Playback
from bot.records.logs.reading import read_log
from bot.records.names.replays import erase_unwanted
from bot.settings.accounts import AnnounceSettings, TwitchSettings, YouTubeSettings
from bot.settings.crowd import LogSettings
from bot.settings.desktop import DesktopSettings
from bot.settings.loading import GivenSettings
from bot.settings.show import ShowSettings
from bot.show.config import ShowConfig
from bot.show.show import Show
from common.errors import UserError
from common.model import ShowKind


def config_of(settings: GivenSettings, kind: ShowKind, channel: str = "") -> ShowConfig:
    """Without its chat."""
    show = settings.load(ShowSettings)
    if show.character and not (show.opponent_character or show.game_dir or show.connect):
        # On the command line, one character means a mirror match. On the page it is one of two menus.
        others = [each for each in OWN_FIGHTERS[1:] if each != show.character.upper()]
        show = show.model_copy(
            update={"opponent_character": ALL_ROUNDER if show.opponent == HUMAN else others[0]}
        )
    config = ShowConfig.from_settings(show, kind, channel=channel)
    return config if kind == "live" else replace(config, needs_air=False)


def live(settings: GivenSettings) -> ShowConfig:
    name, sources = live_chats(
        settings.load(DesktopSettings).channel,
        settings.load(TwitchSettings),
        settings.load(AnnounceSettings),
        settings.load(YouTubeSettings),
    )
    if not sources:
        raise UserError("Enter your channel under Set-up first.")
    return replace(config_of(settings, "live", name), sources=sources)


def rehearsal(settings: GivenSettings) -> ShowConfig:
    config = config_of(settings, "rehearsal")
    return replace(config, sources=[SimulatedChat(config.parser.words, seed=config.schedule.fight.seed)])


async def replay(
    settings: GivenSettings, name: str, content: AsyncIterable[bytes], columns: str
) -> tuple[ShowConfig, list[str]]:
    """With the reader's notes. A browser tells nobody where a file is, so the log comes as its `content`."""
    config = config_of(settings, "replay", name)
    table = settings.over({"columns": columns}).load(LogSettings)
    try:
        with TemporaryDirectory() as folder:
            with (path := Path(folder, "log")).open("wb") as file:
                async for chunk in content:
                    await asyncio.to_thread(file.write, chunk)
            log = await asyncio.to_thread(read_log, path, config.parser, columns=table.columns)
    except UserError as error:
        raise UserError(str(error).replace(str(path), name)) from None
    except OSError as error:
        raise UserError(
            f"The log cannot be copied ({error.strerror}). Free some space, and try again."
        ) from None
    await asyncio.to_thread(erase_unwanted, log)
    playback = Playback(log, settings.load(ShowSettings).chosen_tuning(), config.tuning)
    excerpt = Excerpt(playback, start=0, stop=log.duration)
    return replace(config, tuning=playback.tuning, replay=excerpt), log.notes


async def prepare_fights(config: ShowConfig) -> Roster:
    """Refuses what could not be played, and compiles the rest, in a process that then ends."""
    fight = FightProcess(has_pages=True, record=None)
    try:
        return await fight.prepare(Show(config).fights_to_prepare())
    finally:
        await fight.close()
