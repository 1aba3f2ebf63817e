"""The fight's errors. Each text gives the cause, then the fix."""


class FightError(Exception):
    """Something about the fight that the user can put right."""


class PlanError(FightError):
    """The choices for a fight do not fit together, or name something that does not exist."""


class GameLostError(FightError):
    """A real game stalled, closed or died. Opening it again may cure this."""
