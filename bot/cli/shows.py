"""The shows: `demo`, `live` and `replay`. They differ only in where their votes come from."""

from typing import TYPE_CHECKING, Annotated

from bot.cli.parser import Argument
from bot.cli.reports import LogArgument, load_log
from bot.settings.accounts import AnnounceSettings, TwitchSettings, YouTubeSettings
from bot.settings.crowd import LogSettings
from bot.settings.output import JsonSettings
from bot.settings.show import AppSettings, BrowserSettings, ReplaySettings, ShowSettings
from common.errors import SettingsError

if TYPE_CHECKING:
    from bot.settings.loading import GivenSettings


def demo(
    _show: ShowSettings,
    app: AppSettings,
    browser: BrowserSettings,
    output: JsonSettings,
    *,
    given: "GivenSettings",
) -> None:
    """Try the whole show with a simulated crowd. Needs nothing else.

    Example: crowdfight demo --show yourself
    """
    from bot.app import shows
    from bot.cli.running import run_show
    from bot.settings.choices import Choices

    run_show(shows.rehearsal(Choices(given, is_demo=True)), app, output, open_browser=not browser.no_browser)


def live(
    channel: Annotated[str | None, Argument(metavar="[CHANNEL]", help="A Twitch channel's name or address.")],
    _show: ShowSettings,
    app: AppSettings,
    _twitch: TwitchSettings,
    _announce: AnnounceSettings,
    _youtube: YouTubeSettings,
    output: JsonSettings,
    *,
    given: "GivenSettings",
) -> None:
    """Run the show from the chat of Twitch, YouTube or both.

    Twitch needs no login. YouTube needs a key of your own, in CROWDFIGHT_YOUTUBE_KEY.

    Example: crowdfight live mychannel --youtube @mychannel --obs 127.0.0.1:4455
    """
    from bot.app import shows
    from bot.cli.running import run_show
    from bot.settings.choices import Choices

    if not (config := shows.live(Choices(given), channel)).sources:
        raise SettingsError("Name a Twitch CHANNEL, or a stream in --youtube. See `crowdfight live --help`.")
    run_show(config, app, output)


def replay(
    log: LogArgument,
    table: LogSettings,
    _show: ShowSettings,
    app: AppSettings,
    part: ReplaySettings,
    output: JsonSettings,
    *,
    given: "GivenSettings",
) -> None:
    """Run the show from a saved chat log.

    Example: crowdfight replay chat.json --cheer-words Pog,W --jeer-words LUL,L --from 1:30:00
    """
    from bot.app import shows
    from bot.cli.running import run_show
    from bot.settings.choices import Choices

    run_show(
        shows.replay(Choices(given), log.name, lambda parser: load_log(log, parser, table), part), app, output
    )
