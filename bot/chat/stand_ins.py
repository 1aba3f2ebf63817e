"""The address of a stand-in for a chat's servers."""

from contextlib import suppress

from yarl import URL

from common.errors import SettingsError


def stand_in_at(url: str, platform: str) -> str:
    """Without a slash at its end. It is sent tokens and keys, so it must be on this computer."""
    with suppress(ValueError):
        found = URL(url.strip())
        if found.scheme in ("http", "https") and found.host in ("127.0.0.1", "localhost", "::1"):
            return str(found.origin())
    raise SettingsError(
        f"CROWDFIGHT_{platform.upper()}_URL must name a stand-in on this computer, as in "
        f"http://127.0.0.1:8080. Remove it to use {platform} itself."
    )
