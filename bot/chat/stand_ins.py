"""The address of a stand-in for a chat's servers."""

import re

from common.errors import SettingsError

_LOOPBACK = re.compile(r"(https?://(?:127\.0\.0\.1|localhost|\[::1\]):\d{1,5})/?")


def stand_in_at(url: str, platform: str) -> str:
    """Without a slash at its end. It is sent tokens and keys, so it must be on this computer."""
    if not (found := _LOOPBACK.fullmatch(url.strip())):
        raise SettingsError(
            f"CROWDFIGHT_{platform.upper()}_URL must name a stand-in on this computer, as in "
            f"http://127.0.0.1:8080. Remove it to use {platform} itself."
        )
    return found[1]
