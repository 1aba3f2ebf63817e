"""What both ways into a channel's chat share: their arguments, their waits and their errors."""

import asyncio
import ssl
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

from bot.chat.twitch.addresses import Servers
from bot.chat.twitch.backlog import Backlog
from common.errors import Fix, UserError
from common.event_loop import race

# An error's text may be shown on stream, so none quotes a library's.
_UNREACHABLE = "Twitch cannot be reached"
_UNTRUSTED = (
    "This computer does not trust Twitch's certificate. Check the computer's date, "
    "and turn off HTTPS scanning in the antivirus program"
)
_OFFLINE_FIX = "Check the internet connection, and that no firewall blocks twitch.tv."
_LOG_IN = Fix("Log in again, in the app or with `crowdfight login`.", "Log in again under Settings.")
_CLOSE_SECONDS = 0.2


class DroppedError(UserError):
    """Trying again may cure this. `brief` fits a status line."""

    def __init__(self, brief: str, fix: str = _OFFLINE_FIX) -> None:
        super().__init__(f"{brief}.", fix)
        self.brief = brief


def unreachable(error: BaseException | None) -> DroppedError:
    """For a library's error, which may have wrapped the cause in others."""
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return DroppedError(_UNTRUSTED, fix="") if error else DroppedError(_UNREACHABLE)


class LoginLostError(UserError):
    """Only a new login cures this."""

    def __init__(self, cause: str, fix: str | Fix = _LOG_IN) -> None:
        super().__init__(f"{cause}.", fix)


class NoChannelError(UserError):
    def __init__(self, channel: str, *, is_certain: bool = True) -> None:
        self.is_certain = is_certain
        super().__init__(
            f"The Twitch channel {channel!r} does not exist, or is suspended. "
            "Check the spelling against the channel's address, twitch.tv/NAME."
        )


@dataclass(frozen=True, kw_only=True)
class Timing:
    """In seconds."""

    connect: float = 15  # from the first request to the last subscription
    join: float = 8  # IRC's only sign of a misspelt channel is that nothing comes
    silence: float = 15  # EventSub promises a frame every 10 s; IRC is pinged at half of this
    first_retry: float = 0.25
    longest_retry: float = 8
    fallback: float = 8  # with a login that gets nowhere for this long, chat is read anonymously as well
    distrust: float = 10  # and for at least this long after a message that could not be read
    tick: float = 0.25  # how often the connection and the token file are looked at
    send_gap: float = 1.6  # an ordinary account may send 20 messages in 30 s
    repeat: float = 30  # Twitch refuses the same text sooner
    wall_clock: Callable[[], float] = time.time


class Silence:
    """The time since the other end was last heard.

    The monotonic clock can stand still while a laptop sleeps, and the wall clock can be set back,
    so whichever has moved further counts.
    """

    def __init__(self, timing: Timing) -> None:
        self._wall_clock = timing.wall_clock
        self.end()

    def end(self) -> None:
        self._monotonic, self._wall = time.monotonic(), self._wall_clock()

    @property
    def seconds(self) -> float:
        return max(time.monotonic() - self._monotonic, self._wall_clock() - self._wall)


async def close_briefly(*closing: Coroutine[Any, Any, object]) -> None:
    """Close connections politely, but do not wait for a peer that has gone."""

    async def close_all() -> None:
        await asyncio.gather(*closing, return_exceptions=True)

    await race(close_all(), asyncio.sleep(_CLOSE_SECONDS))


@dataclass(frozen=True, kw_only=True)
class ConnectionContext:
    channel: str
    servers: Servers
    timing: Timing
    backlog: Backlog
    joined: Callable[[str], None]  # it is given the channel's id, if that is known
