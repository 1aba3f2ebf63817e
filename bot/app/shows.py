"""The three ways to start a show, for the command line and the app alike. Each waits for the disk."""

import math
from collections.abc import Callable
from dataclasses import replace

from bot.app.chats import live_chats
from bot.chat.simulated import SimulatedChat
from bot.crowd.parser import ChatParser
from bot.records.logs.chat_log import ChatLog
from bot.records.logs.playback import Excerpt, Playback
from bot.records.names.replays import erase_unwanted
from bot.settings.accounts import AnnounceSettings, TwitchSettings, YouTubeSettings
from bot.settings.choices import Choices
from bot.settings.show import ReplaySettings
from bot.show.config import ShowConfig
from bot.show.options import ShowOptions
from common.errors import SettingsError

_LAST_BLOW_SECONDS = 10  # by which a journal's last knock-out may come later in its replay


def rehearsal(choices: Choices) -> ShowConfig:
    options = ShowOptions.of(choices)
    return ShowConfig(
        "rehearsal", "", options, [SimulatedChat(options.log_parser().words, seed=options.lineup.fight.seed)]
    )


def live(choices: Choices, channel: str | None) -> ShowConfig:
    """With no channel and no stream on YouTube, it has no sources."""
    groups = choices.load(TwitchSettings), choices.load(AnnounceSettings), choices.load(YouTubeSettings)
    name, sources = live_chats(channel, *groups)
    return ShowConfig("live", name, ShowOptions.of(choices), sources)


def replay(
    choices: Choices, name: str, read: Callable[[ChatParser], ChatLog], part: ReplaySettings
) -> ShowConfig:
    options = ShowOptions.of(choices, speed=math.inf if part.speed == "max" else part.speed)
    erase_unwanted(log := read(options.log_parser()))
    has_calls = log.show in ("ladder", "belt")
    if has_calls and not choices.fixed_by("show"):
        options = options.remade(replace(choices, tonight={**choices.tonight, "show": log.show}))
    end = log.duration + _LAST_BLOW_SECONDS * has_calls
    stop = end if part.to is None else min(part.to, end)
    if part.from_ and part.from_ >= stop:
        raise SettingsError(f"--from is {part.from_:g} s, but the replay ends at {stop:g} s. Start earlier.")
    playback = Playback(log, options.settings.chosen_tuning(), options.tuning)
    return ShowConfig("replay", name, options, replay=Excerpt(playback, start=part.from_, stop=stop))
