"""Which channel, and on which servers."""

import re
import unicodedata
from dataclasses import dataclass

from common.errors import SettingsError

_CHANNEL = re.compile(
    r"""(?: (?:https?://)? (?:\w+\.)? twitch\.tv/ (?:(?:popout|embed|moderator|u)/)*
            (?!(?:videos|directory)\b) (?P<linked>\w{1,25}) (?:[/?\#].*)?
          | [\#@]? (?P<named>\w{1,25}) )""",
    re.VERBOSE | re.ASCII,
)
_LOOPBACK = re.compile(r"http(?P<secure>s?)://(?P<server>(?:127\.0\.0\.1|localhost|\[::1\]):\d{1,5})/?")


def channel_name(text: str) -> str:
    """The lower-case login in `Name`, `#name`, `@name` or a channel's address."""
    found = _CHANNEL.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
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
    """Twitch's own servers, or a stand-in's. It receives the tokens, so it must be on this computer."""
    if not url:
        return TWITCH
    found = _LOOPBACK.fullmatch(url.strip())
    if not found:
        raise SettingsError(
            "CROWDFIGHT_TWITCH_URL must name a stand-in on this computer, as in http://127.0.0.1:8080. "
            "Remove it to use Twitch itself."
        )
    socket, web = (f"{scheme}{found['secure']}://{found['server']}" for scheme in ("ws", "http"))
    return Servers(f"{socket}/irc", f"{socket}/ws", f"{web}/helix/", f"{web}/")
