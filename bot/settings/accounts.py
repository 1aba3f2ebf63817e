"""Twitch and OBS."""

from pydantic import SecretStr

from bot.settings.base import Settings, setting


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
    # Plain text here, since a refusal would quote it, and the address that OBS shows holds the password.
    obs: str | None = setting(
        default=None, metavar="HOST:PORT", about="OBS's WebSocket server, usually 127.0.0.1:4455."
    )
    obs_password: SecretStr = setting(default=SecretStr(""), flag=False, about="That server's password.")
