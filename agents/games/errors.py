"""How a real game fails."""

from common.errors import UserError


class GameLostError(UserError):
    """It stalled, closed or died. Opening it again may cure this."""
