"""What only `crowdfight app` needs."""

from typing import Annotated, Literal

from bot.chat.twitch.addresses import channel_name
from bot.settings.base import Settings, parsed_by, setting

KindOfShow = Literal["duel", "tournament", "yourself", "brb"]


class DesktopSettings(Settings, title="App"):
    channel: Annotated[str | None, parsed_by(channel_name)] = setting(
        default=None, metavar="CHANNEL", about="Your Twitch channel's name or address."
    )
    show: KindOfShow | None = setting(
        default=None,
        metavar="duel|tournament|yourself|brb",
        about="The kind of show, which gives other settings their defaults.",
    )
