"""Twitch and OBS."""

from bot.settings.declaring import Settings, setting


class TwitchSettings(Settings, title="Accounts"):
    twitch_url: str | None = setting(
        default=None, flag=False, about="Sends all Twitch traffic to a stand-in at http://127.0.0.1:PORT."
    )


class AnnounceSettings(Settings, title="Accounts"):
    announce: bool = setting(default=False, about="When logged in, answer !fight and announce each result.")


class ObsSettings(Settings, title="Accounts"):
    obs: str | None = setting(
        default=None, metavar="HOST:PORT", about="OBS's WebSocket server, usually 127.0.0.1:4455."
    )
    obs_password: str = setting(default="", flag=False, about="That server's password.")
