"""Telling the viewers of one chat from those of another."""

TWITCH, YOUTUBE = "twitch", "youtube"
YOUTUBE_MARK = " (YT)"


def shown_name(name: str, source: str) -> str:
    """No name on Twitch has a space or a bracket, so nobody there can pass for a viewer on YouTube."""
    return name + YOUTUBE_MARK if name and source == YOUTUBE else name
