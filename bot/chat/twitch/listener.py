"""What either way into a channel's chat is given."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.chat.twitch.addresses import Servers
from bot.chat.twitch.backlog import Backlog
from bot.chat.twitch.timing import Timing


@dataclass(frozen=True, kw_only=True)
class Listener:
    channel: str
    servers: Servers
    timing: Timing
    backlog: Backlog
    joined: Callable[[], None]  # called once, when messages can be expected
