"""What only `crowdfight app` needs."""

from typing import Annotated

from bot.chat.twitch.addresses import channel_name
from bot.settings.base import OnPage, Settings, parsed_by, setting


class DesktopSettings(Settings, title="App"):
    channel: Annotated[str | None, parsed_by(channel_name)] = setting(
        default=None,
        metavar="CHANNEL",
        about="Your Twitch channel's name or address.",
        page=OnPage("Set-up", "Your channel"),
    )
