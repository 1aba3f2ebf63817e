"""The fight's side of a show: round after round, and a new game whenever the old one is lost."""

import logging
from dataclasses import replace

from agents.compiling import has_cached_new_code
from agents.games.errors import GameLostError
from agents.games.game import Tick
from agents.games.opening import settle
from agents.match import Match, warm_up
from agents.plan import HUMAN, FightPlan
from agents.players.roster import ROSTER, check_players
from agents.traces.recording import RecordingFolder
from bot.show.programme import FramePlayed, Programme, Ringside, RoundBegan, RoundEnded, ShowIsOver
from common.errors import UserError
from overlays.health import Health

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_FAILED_STARTS = 3  # a game that has never run will not start at the fourth try


def compile_ahead(plan: FightPlan, *, has_keyboard: bool) -> bool:
    """False if there was nothing to compile, or nowhere to keep it. A wrong plan is refused first."""
    check_players(plan, has_keyboard=has_keyboard)
    settle(plan)
    warm_up(plan.entrants)
    return has_cached_new_code()


def play_rounds(programme: Programme, ringside: Ringside) -> None:
    """Returns after the last round, or when the show is over."""
    rounds = _Rounds(programme, ringside)
    try:
        rounds.play()
    except ShowIsOver:
        pass
    finally:
        rounds.close_game()


class _Rounds:
    def __init__(self, programme: Programme, ringside: Ringside) -> None:
        self._programme, self._ringside = programme, ringside
        self._plan = programme.plan
        self._record = RecordingFolder(programme.record).keep if programme.record else None
        self._refused_opponent = ""
        self._match: Match | None = None
        self._frames = self._late_frames = self._losses = 0

    def play(self) -> None:
        first, count = self._programme.first_round, self._programme.rounds
        number = first
        while True:
            if not self._try_round(number):
                self._ringside.wait(_RETRY_SECONDS)
                continue
            number += 1
            if count is not None and number >= first + count:
                return
            self._ringside.wait(self._programme.break_seconds)

    def close_game(self) -> None:
        if self._match:
            self._match.close()
        self._match = None

    def _try_round(self, number: int) -> bool:
        """False if the round has to be played again."""
        plan = self._next_plan()
        try:
            self._play_round(self._open(plan), number)
        except GameLostError as error:
            self._losses += 1
            # A game that is only joined may be started at any time, so it is awaited for ever.
            if not self._frames and self._losses == _FAILED_STARTS and plan.connect is None:
                raise
            self._ringside.report(Health("lost", str(error)))
        except UserError as error:
            if plan == self._plan:
                raise
            _log.warning("%s The show keeps %s.", error, self._plan.opponent.player)
            self._refused_opponent = plan.opponent.player
        else:
            self._plan = plan
            return True
        self.close_game()
        return False

    def _next_plan(self) -> FightPlan:
        player = self._ringside.next_opponent()
        if player == self._refused_opponent:
            return self._plan
        return replace(self._plan, opponent=replace(self._plan.opponent, player=player))

    def _open(self, plan: FightPlan) -> Match:
        if self._match is None or self._match.plan != plan:
            self.close_game()
            keyboard = self._ringside.keys if self._ringside.is_watched else None
            self._match = Match(plan, keyboard=keyboard, record=self._record)
        return self._match

    def _play_round(self, match: Match, number: int) -> None:
        ringside, side = self._ringside, match.plan.agent_side
        frames_before = self._frames

        def watch(tick: Tick, f: float) -> None:
            if self._frames == frames_before:
                self._announce(match, number)
            self._frames += 1
            self._late_frames += tick.late_frames
            picture = match.trace_line(tick, f) if ringside.is_watched else None
            hps = tick.hp[side], tick.hp[1 - side]
            ringside.report(FramePlayed(tick.frame, *hps, self._frames, self._late_frames, picture))

        ringside.report(RoundEnded(number, match.play_round(number, lambda _: ringside.f(), watch)))

    def _announce(self, match: Match, number: int) -> None:
        opponents = tuple(dict.fromkeys((*ROSTER, HUMAN, self._programme.plan.opponent.player)))
        self._ringside.report(Health("ok"))
        self._ringside.report(RoundBegan(number, match.plan.opponent.player, opponents, match.sheets))
