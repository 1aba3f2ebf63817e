"""The picture's errors."""


class OverlayError(Exception):
    """Something about the pages or OBS that the user can put right. The text gives the cause and the fix."""
