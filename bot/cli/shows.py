"""The shows: `demo`, `live` and `replay`. They differ only in where their votes come from."""

import math
from dataclasses import replace
from typing import Annotated

from bot.cli.parser import Argument
from bot.cli.reports import LogArgument, load_log
from bot.settings.accounts import AnnounceSettings, TwitchSettings, YouTubeSettings
from bot.settings.crowd import LogSettings
from bot.settings.output import JsonSettings
from bot.settings.show import AppSettings, BrowserSettings, ReplaySettings, ShowSettings
from common.errors import SettingsError


def demo(settings: ShowSettings, app: AppSettings, browser: BrowserSettings, output: JsonSettings) -> None:
    """Try the whole show with a simulated crowd. Needs nothing else.

    Example: crowdfight demo --opponent human
    """
    from bot.chat.simulated import SimulatedChat
    from bot.cli.running import run_show
    from bot.show.config import ShowConfig

    config = ShowConfig.from_settings(settings, "rehearsal")
    crowd = SimulatedChat(config.parser.words, seed=config.schedule.fight.seed)
    run_show(replace(config, sources=[crowd]), app, output, open_browser=not browser.no_browser)


def live(
    channel: Annotated[str | None, Argument(metavar="[CHANNEL]", help="A Twitch channel's name or address.")],
    settings: ShowSettings,
    app: AppSettings,
    twitch: TwitchSettings,
    chat_bot: AnnounceSettings,
    youtube: YouTubeSettings,
    output: JsonSettings,
) -> None:
    """Run the show from the chat of Twitch, YouTube or both.

    Twitch needs no login. YouTube needs a key of your own, in CROWDFIGHT_YOUTUBE_KEY.

    Example: crowdfight live mychannel --youtube @mychannel --obs 127.0.0.1:4455
    """
    from bot.app.chats import live_chats
    from bot.cli.running import run_show
    from bot.show.config import ShowConfig

    name, sources = live_chats(channel, twitch, chat_bot, youtube)
    if not sources:
        raise SettingsError("Name a Twitch CHANNEL, or a stream in --youtube. See `crowdfight live --help`.")
    config = ShowConfig.from_settings(settings, "live", channel=name)
    run_show(replace(config, sources=sources), app, output)


def replay(
    log: LogArgument,
    table: LogSettings,
    settings: ShowSettings,
    app: AppSettings,
    excerpt: ReplaySettings,
    output: JsonSettings,
) -> None:
    """Run the show from a saved chat log.

    Example: crowdfight replay chat.json --cheer-words Pog,W --jeer-words LUL,L --from 1:30:00
    """
    from bot.cli.running import run_show
    from bot.records.logs.playback import Excerpt, Playback
    from bot.records.names.replays import erase_unwanted
    from bot.show.config import ShowConfig

    speed = math.inf if excerpt.speed == "max" else excerpt.speed
    config = ShowConfig.from_settings(settings, "replay", channel=log.name, speed=speed)
    erase_unwanted(chat := load_log(log, config.parser, table))
    stop = chat.duration if excerpt.to is None else min(excerpt.to, chat.duration)
    if excerpt.from_ and excerpt.from_ >= stop:
        raise SettingsError(
            f"--from is {excerpt.from_:g} s, but the replay ends at {stop:g} s. Start earlier."
        )
    playback = Playback(chat, settings.chosen_tuning(), config.tuning)
    part = Excerpt(playback, start=excerpt.from_, stop=stop)
    run_show(replace(config, tuning=playback.tuning, replay=part), app, output)
