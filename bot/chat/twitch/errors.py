"""How a connection to Twitch ends. These texts may be shown on stream, so none quotes a library's."""

from bot.errors import ShowError

UNREACHABLE = "Twitch cannot be reached"


class DroppedError(ShowError):
    """Trying again may cure this."""


class LoginLostError(ShowError):
    """Only a new login cures this."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Run `crowdfight login` again.")


class NoChannelError(ShowError):
    def __init__(self, channel: str) -> None:
        super().__init__(
            f"The Twitch channel {channel!r} does not exist, or is suspended. "
            "Check the spelling against the channel's address, twitch.tv/NAME."
        )
