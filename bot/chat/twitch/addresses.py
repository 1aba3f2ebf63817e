"""Which channel, and on which servers."""

import re
import unicodedata
from dataclasses import dataclass

from bot.chat.stand_ins import stand_in_at
from common.errors import SettingsError

_CHANNEL = re.compile(
    r"""(?: (?:https?://)? (?:\w+\.)? twitch\.tv/ (?:(?:popout|embed|moderator|u)/)*
            (?!(?:videos|directory)\b) (?P<linked>\w{1,25}) (?:[/?\#].*)?
          | [\#@]? (?P<named>\w{1,25}) )""",
    re.VERBOSE | re.ASCII,
)


def channel_name(text: str) -> str:
    """The lower-case login in `Name`, `#name`, `@name` or a channel's address."""
    found = _CHANNEL.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if not found and re.search("youtu|AIza", text):  # it is not quoted, since it may be a key
        raise SettingsError(
            "That belongs to YouTube, which is set up separately. Give your Twitch channel here."
        )
    if not found:
        raise SettingsError(
            f"{text[:60]!r} is not a Twitch channel. Give the name as it stands in the channel's "
            "address, twitch.tv/NAME: Latin letters, digits and _."
        )
    return found["linked"] or found["named"]


@dataclass(frozen=True)
class Servers:
    irc: str
    eventsub: str
    helix: str
    accounts: str  # the parent of oauth2/


TWITCH = Servers(
    irc="wss://irc-ws.chat.twitch.tv",
    eventsub="wss://eventsub.wss.twitch.tv/ws",
    helix="https://api.twitch.tv/helix/",
    accounts="https://id.twitch.tv/",
)


def servers_at(url: str | None) -> Servers:
    """Twitch's own servers, or a stand-in's."""
    if not url:
        return TWITCH
    web = stand_in_at(url, "Twitch")
    socket = web.replace("http", "ws", 1)
    return Servers(f"{socket}/irc", f"{socket}/ws", f"{web}/helix/", f"{web}/")
