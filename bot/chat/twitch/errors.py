"""How a connection to Twitch ends. These texts may be shown on stream, so none quotes a library's."""

from common.errors import UserError

UNREACHABLE = "Twitch cannot be reached"


class DroppedError(UserError):
    """Trying again may cure this."""


class LoginLostError(UserError):
    """Only a new login cures this."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}. Run `crowdfight login` again.")


class NoChannelError(UserError):
    def __init__(self, channel: str) -> None:
        super().__init__(
            f"The Twitch channel {channel!r} does not exist, or is suspended. "
            "Check the spelling against the channel's address, twitch.tv/NAME."
        )
