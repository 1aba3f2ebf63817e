"""Plays one round at a time, and keeps the game open from one to the next."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from agents.games.game import Tick
from agents.match import Match, prepare
from agents.plan import HUMAN
from agents.players.roster import ROSTER
from agents.traces.recording import Recording
from bot.fight.messages import CrashError, FightEvent, FramePlayed, GameReady, RoundPlan
from common.errors import UserError
from common.model import RoundResult
from common.terminal import printable

_log = logging.getLogger(__name__)


class RoundPlayer:
    """`keyboard` is given where there are pages, which need pictures and can send a person's keys."""

    def __init__(
        self,
        *,
        f_at: Callable[[int], float],
        report: Callable[[FightEvent], None],
        keyboard: Callable[[], int] | None = None,
        record: Callable[[Recording], None] | None = None,
    ) -> None:
        self._f_at, self._report, self._keyboard, self._record = f_at, report, keyboard, record
        self._match: Match | None = None

    def prepare(self, plan: RoundPlan) -> None:
        """Refuses a plan that cannot be played, and leaves the open game alone."""
        if self._match is None or self._match.plan != plan.fight:
            with _crashes_explained():
                prepare(plan.fight, has_keyboard=self._keyboard is not None)

    def play(self, plan: RoundPlan) -> RoundResult:
        """Every failure is a UserError."""
        self.prepare(plan)
        try:
            with _crashes_explained():
                if not (self._match and self._match.change_plan(plan.fight)):
                    self.close()
                    self._match = Match(plan.fight, keyboard=self._keyboard, record=self._record)
                return self._play(self._match, plan.number)
        except UserError:
            self.close()  # a game cannot go on from the middle of a round
            raise

    def close(self) -> None:
        match, self._match = self._match, None
        if match:
            match.close()

    def _play(self, match: Match, number: int) -> RoundResult:
        has_begun = False

        def watch(tick: Tick, f: float) -> None:
            nonlocal has_begun
            if not has_begun:
                has_begun = True
                self._report(GameReady(match.sheets, (*ROSTER, HUMAN)))
            picture = match.trace_line(tick, f) if self._keyboard else None
            self._report(FramePlayed(tick.frame, tick.hp, tick.late_frames, picture))

        return match.play_round(number, self._f_at, watch)


@contextmanager
def _crashes_explained() -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        _log.debug("The fight crashed.", exc_info=True)
        cause = printable(f"{type(error).__name__}: {error}", 200)
        raise CrashError(
            f"The fight crashed ({cause}). That is a bug: please report it, with the output of --verbose."
        ) from error
