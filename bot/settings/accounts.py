"""Twitch and OBS."""

from typing import TYPE_CHECKING

from bot.settings.declaring import Settings, setting
from common.errors import SettingsError, UserError

if TYPE_CHECKING:
    from overlays.obs.address import ObsAddress


class TwitchSettings(Settings, title="Accounts"):
    twitch_url: str | None = setting(
        default=None, flag=False, about="Sends all Twitch traffic to a stand-in at http://127.0.0.1:PORT."
    )


class LoginSettings(TwitchSettings, title="Accounts"):
    client_id: str | None = setting(
        default=None, metavar="ID", about="Of your Twitch application. By default that of the last login."
    )


class AnnounceSettings(Settings, title="Accounts"):
    announce: bool = setting(default=False, about="When logged in, answer !fight and announce each result.")


class ObsSettings(Settings, title="Accounts"):
    obs: str | None = setting(
        default=None, metavar="HOST:PORT", about="OBS's WebSocket server, usually 127.0.0.1:4455."
    )
    obs_password: str = setting(default="", flag=False, about="That server's password.")

    def obs_address(self) -> "ObsAddress":
        """Not a `parse`, whose refusal would quote the text: OBS's own connect address holds the password."""
        from overlays.obs.address import ObsAddress

        try:
            return ObsAddress.parse(self.obs) if self.obs else ObsAddress()
        except UserError as error:
            raise SettingsError(f"--obs or CROWDFIGHT_OBS is wrong. {error}") from None
