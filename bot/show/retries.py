"""Whether a fight that failed is tried again, and how soon."""

from bot.fight.messages import WorkerLostError
from common.errors import GameLostError, UserError

_FIRST_PAUSE = 0.5  # seconds; it doubles with each failure in a row
_LONGEST_PAUSE = 30
_JOINING_PAUSE = 1
_TRIES_WITHOUT_A_FRAME = 3
_TRIES_WITHOUT_A_ROUND = 5


class Retries:
    """Until a round has been played, a failure is likely a mistake to put right. Later it is an accident."""

    def __init__(self, *, joins_game: bool) -> None:
        self._joins_game = joins_game
        self._has_played = False
        self.failures = 0  # since the last round that was played to its end

    def succeed(self) -> None:
        self._has_played, self.failures = True, 0

    def pause_after(self, error: UserError, *, has_shown_a_frame: bool) -> float:
        """In seconds. Raises the error if the show should end with it."""
        is_lost = isinstance(error, GameLostError)
        if self._joins_game and is_lost and not isinstance(error, WorkerLostError):
            return _JOINING_PAUSE  # its user may start it at any time
        self.failures += 1
        tries = _TRIES_WITHOUT_A_ROUND if has_shown_a_frame else _TRIES_WITHOUT_A_FRAME
        may_pass = is_lost and self.failures < tries  # a refusal or a bug would only come again
        if not (self._has_played or may_pass):
            raise error
        return float(min(_FIRST_PAUSE * 2 ** min(self.failures - 1, 10), _LONGEST_PAUSE))
