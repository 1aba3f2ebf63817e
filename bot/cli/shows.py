"""The shows: `demo`, `live` and `replay`. They differ only in what feeds them."""

from typing import Annotated

from bot.cli.rates import LogArgument, load_log
from bot.cli.wiring import Argument
from bot.settings.accounts import AnnounceSettings, TwitchSettings
from bot.settings.show import BrowserSettings, ReplaySettings, ShowSettings
from common.errors import SettingsError


def demo(settings: ShowSettings, browser: BrowserSettings) -> None:
    """Try the whole show with a simulated crowd. Needs nothing else.

    Example: crowdfight demo --opponent human
    """
    from bot.chat.rehearsal import RehearsalCrowd
    from bot.cli.staging import Staging
    from bot.show.feeds import RehearsalFeed

    staging = Staging(settings, "rehearsal", open_browser=not browser.no_browser)
    staging.run(RehearsalFeed(RehearsalCrowd(staging.teller.words, seed=staging.plan.seed)))


def live(
    channel: Annotated[str, Argument(metavar="CHANNEL", help="A Twitch channel's name or address.")],
    settings: ShowSettings,
    twitch: TwitchSettings,
    chat_bot: AnnounceSettings,
) -> None:
    """Run the show from a Twitch channel's chat. No login is needed.

    Example: crowdfight live mychannel --obs 127.0.0.1:4455
    """
    from bot.chat.twitch.source import TwitchChat
    from bot.cli.staging import Staging
    from bot.show.feeds import LiveFeed

    chat = TwitchChat(channel, url=twitch.twitch_url, announce=chat_bot.announce)
    Staging(settings, "live", channel=chat.channel).run(LiveFeed(chat))


def replay(
    log: LogArgument,
    settings: ShowSettings,
    excerpt: ReplaySettings,
) -> None:
    """Run the show from a saved chat log.

    Example: crowdfight replay chat.json --cheer-words Pog,W --jeer-words LUL,L --from 1:30:00
    """
    from bot.chat.logs.playback import Playback
    from bot.cli.staging import Staging
    from bot.show.feeds import LogFeed

    staging = Staging(settings, "replay", channel=log.name, speed=excerpt.speed)
    chat = load_log(log, settings)
    stop = chat.duration if excerpt.to is None else min(excerpt.to, chat.duration)
    if excerpt.from_ and excerpt.from_ >= stop:
        raise SettingsError(
            f"--from is {excerpt.from_:g} s, but the replay ends at {stop:g} s. Start earlier."
        )
    playback = Playback(chat, settings.chosen_tuning(), staging.tuning)
    staging.tuning = playback.tuning
    staging.run(LogFeed(playback, start=excerpt.from_, stop=stop))
