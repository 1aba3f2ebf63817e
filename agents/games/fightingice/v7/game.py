"""FightingICE 7, started or joined.

A game of our own plays matches of one round, each on request, so that it waits out a show's breaks.
"""

import logging
import time
from typing import Any

from agents.engine.constants import FRAMES_PER_SECOND
from agents.engine.state import Matchup, is_hp_mode
from agents.games.fightingice import timeouts
from agents.games.fightingice.engine_check import EngineCheck
from agents.games.fightingice.jvm import Jvm
from agents.games.fightingice.launch import LaunchOptions
from agents.games.fightingice.log_folder import prune_logs
from agents.games.fightingice.round_driver import NO_KEYS, RoundDriver
from agents.games.fightingice.v7.session import Session, is_frame
from agents.games.game import Answer, judge
from agents.games.pacing import Pacer
from common.errors import GameLostError
from common.model import P1, P2, RoundResult

_log = logging.getLogger(__name__)

_READY_LINE = "Waiting to launch a game"
_SECONDS_BETWEEN_ROUNDS = 70 / FRAMES_PER_SECOND
# A joined game may be in lock-step, and then needs a brake. This one never holds back a game in real time.
_BRAKE_SPEED = 1.01
_ROUNDS_PER_WINDOW = 100  # with a window the game leaks about 8 MB a match, so it is then started afresh


class FightingIce7:
    def __init__(self, launch: LaunchOptions) -> None:
        self.setup = launch.setup
        self._launch = launch
        self._engine_check = EngineCheck(self.setup)
        self._jvm: Jvm | None = None
        self._rounds_in_jvm = 0
        self._held = NO_KEYS
        self._round_ended_at = 0.0
        self._is_mid_round = self._has_warned_of_absence = False
        if launch.address:
            # Not tried until the first round: a connection that asks for nothing kills the game's server.
            self._session = Session(launch, launch.address, lambda: None)
        else:
            self._start_game()

    def play_round(self, answer: Answer) -> RoundResult:
        if self._is_mid_round:
            raise GameLostError(timeouts.ABANDONED)
        self._is_mid_round = True
        prune_logs(self._launch)
        if self._launch.has_window and self._rounds_in_jvm == _ROUNDS_PER_WINDOW:
            self.close()
            self._start_game()
        self._rounds_in_jvm += 1
        answered, event = self._enter_round()
        self._adopt_start_hps((answered or event).newest)
        round_ = RoundDriver(self._launch, self._engine_check, self._held)
        if answered:
            _play(round_, answer, answered)
            round_.held = NO_KEYS
        brake = Pacer(_BRAKE_SPEED) if self._launch.address and self._launch.real_time else None
        while is_frame(event):
            _play(round_, answer, event)
            self._session.send(round_.held)
            if brake:
                brake.wait()
            event = self._session.receive(timeouts.FRAME_SECONDS)
        result = _result_of(event, round_, self.setup.matchup)
        self._adopt_round_length(result)
        self._held, self._round_ended_at, self._is_mid_round = round_.held, time.monotonic(), False
        return result

    def close(self) -> None:
        self._session.close()
        if self._jvm:
            self._jvm.close()

    def _start_game(self) -> None:
        self._jvm = Jvm(self._launch, _options(self._launch), ready_line=_READY_LINE)
        self._session = Session(self._launch, self._jvm.address, self._jvm.check)
        self._rounds_in_jvm = 0

    def _enter_round(self) -> tuple[Any, Any]:
        """Frame 0 if it had to be answered with no keys, else None; and the frame to answer now."""
        session = self._session
        while session.is_running:  # a joined game's match of several rounds
            was_away = time.monotonic() - self._round_ended_at > _SECONDS_BETWEEN_ROUNDS
            if not is_frame(first := session.receive(timeouts.FRAME_SECONDS)):
                continue
            if not was_away:
                return None, first
            # Only the next frame tells whether the game has waited, or this one is long past.
            session.send(NO_KEYS)
            second = session.receive(timeouts.FRAME_SECONDS)
            if is_frame(second) and second.newest.frame == first.newest.frame + 1:
                return first, second
            self._held = NO_KEYS
            self._warn_of_absence()
            if is_frame(second):
                return None, second
        session.start()
        self._held = NO_KEYS
        if not is_frame(first := session.receive(timeouts.loading_seconds(self._launch.has_window))):
            raise GameLostError("FightingICE ended the match before it began. Start it again.")
        return None, first

    def _adopt_start_hps(self, report: Any) -> None:
        """A joined game keeps the mode that it was started in."""
        matchup, hps = self.setup.matchup, [fighter.hp for fighter in report.fighters]
        if report.frame == 0 and hps and hps != list(matchup.start_hps):
            fix = f"Use --mode hp --hp {hps[P1]}" if hps[P1] else "Use --mode time"
            if len({*hps}) > 1 or len({*matchup.start_hps}) > 1:  # --hp gives both corners the same
                fix = f"Start it with {' '.join(_hp_options(matchup)) or 'no --limithp'}"
            matchup.start_hps = hps
            _log.warning("The running game was started in another mode or with other HP. %s.", fix)

    def _adopt_round_length(self, result: RoundResult) -> None:
        matchup = self.setup.matchup
        if not result.knockout and result.frames != matchup.round_frames:
            matchup.round_frames = result.frames
            seconds = result.frames / FRAMES_PER_SECOND
            _log.warning("The running game has rounds of another length. Use --round-seconds %g.", seconds)

    def _warn_of_absence(self) -> None:
        if not self._has_warned_of_absence:
            self._has_warned_of_absence = True
            _log.warning(
                "The running game began a round during the break. Start it with -r 1, so that it waits."
            )


def _play(round_: RoundDriver, answer: Answer, event: Any) -> None:
    newest = event.newest
    free = [side for side, fighter in enumerate(newest.fighters) if fighter.control]
    round_.play(
        answer,
        newest.frame,
        (P1 in free, P2 in free),
        None if event.delayed.is_empty else event.delayed,
        newest,
    )


def _result_of(event: Any, round_: RoundDriver, matchup: Matchup) -> RoundResult:
    if event is not None and len(event.result.hp) == 2:
        return judge(matchup, (event.result.hp[P1], event.result.hp[P2]), event.result.frames)
    # In real time, a player that is busy when the match ends is never told the result.
    if result := round_.guess_result():
        return result
    raise GameLostError("FightingICE said goodbye in the middle of a round. Start it again.")


def _hp_options(matchup: Matchup) -> list[str]:
    return ["--limithp", *map(str, matchup.start_hps)] if is_hp_mode(matchup) else []


def _options(launch: LaunchOptions) -> list[str]:
    matchup = launch.setup.matchup
    return [
        *("--pyftg-mode", "-r", "1", "-f", str(matchup.round_frames)),
        *_hp_options(matchup),
        *([] if launch.has_window else ["--lightweight-mode"]),
        *([] if launch.real_time else ["--input-sync"]),
    ]
