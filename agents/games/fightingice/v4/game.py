"""FightingICE 4.5, started or joined. It shows nobody more than the delayed frame."""

from contextlib import suppress
from queue import Empty

from agents.engine.constants import FRAMES_PER_SECOND, UNSEEN_FRAMES
from agents.games.fightingice import timeouts
from agents.games.fightingice.engine_check import EngineCheck
from agents.games.fightingice.jvm import Jvm
from agents.games.fightingice.launch import LaunchOptions
from agents.games.fightingice.log_folder import prune_logs
from agents.games.fightingice.round_driver import NO_KEYS, Keys, RoundDriver
from agents.games.fightingice.v4.callbacks import Call, Exchange
from agents.games.fightingice.v4.gateway_lock import jar_with_tokens
from agents.games.fightingice.v4.link import Link
from agents.games.game import Answer, judge
from common.errors import GameLostError, UserError
from common.model import P1, P2, RoundResult

_READY_LINE = "Python"
_LEAVE_SECONDS = 1.2
# The endless match has one log, which can be pruned only once the game has left it. This makes 52 MB.
_FRAMES_PER_LOG = 6 * 3600 * FRAMES_PER_SECOND


class FightingIce4:
    def __init__(self, launch: LaunchOptions) -> None:
        self.setup = launch.setup
        self._launch = launch
        self._engine_check = EngineCheck(self.setup)
        self._is_mid_round = False
        self._jvm: Jvm | None = None
        self._open()

    def play_round(self, answer: Answer) -> RoundResult:
        if self._is_mid_round:
            raise GameLostError(timeouts.ABANDONED)
        self._is_mid_round = True
        if self._jvm and self._launch.human_side is None and self._frames_logged >= _FRAMES_PER_LOG:
            self.close()
            self._open()
        prune_logs(self._launch)
        self._round_number += 1
        round_ = RoundDriver(self._launch, self._engine_check)
        self._exchange.round_wanted.release()
        calls: dict[int, Call] = {}
        while isinstance(news := self._receive(), Call):
            if news.delayed and news.delayed.round != self._round_number:  # left over from before the break
                self._exchange.keys[news.side].put(0)
                continue
            calls[news.side] = news
            if len(calls) == len(self._launch.our_sides):
                self._reply(calls, _play(round_, answer, calls))
        self._reply(calls, NO_KEYS)
        self._is_mid_round = False
        self._frames_logged += news.frames
        return judge(self.setup.matchup, news.hp, news.frames)

    def close(self) -> None:
        self._exchange.close()
        if self._jvm:
            self._jvm.close()
        else:
            self._link.join(_LEAVE_SECONDS)

    def _open(self) -> None:
        launch = self._launch
        self._exchange = Exchange()
        self._round_number: int = 0
        self._frames_logged: int = 0
        jar = None
        if not (address := launch.address):
            jar = jar_with_tokens()
            options = ["--py4j", *([] if launch.has_window else ["--disable-window"])]
            self._jvm = Jvm(launch, options, ready_line=_READY_LINE, first_jar=jar)
            address = self._jvm.address
        self._link = Link(launch, address, self._exchange, locks=jar is not None)
        try:
            self._link.start()
            self._wait_for_link()
        except BaseException:
            self.close()
            raise

    def _wait_for_link(self) -> None:
        complaint = "FightingICE 4.5 does not answer over py4j. Check the port, or restart the game."
        for _ in timeouts.tries(timeouts.START_SECONDS, self._check, complaint):
            if self._link.is_ready.wait(timeouts.POLL_SECONDS):
                return
            if not self._exchange.news.empty():
                self._receive()

    def _receive(self) -> Call | RoundResult:
        is_loading = not self._exchange.calls
        seconds = timeouts.loading_seconds(self._launch.has_window) if is_loading else timeouts.FRAME_SECONDS
        tries = timeouts.tries(seconds, self._check, timeouts.stall_complaint(self._launch.java_ai))
        while True:
            next(tries)
            with suppress(Empty):
                news = self._exchange.news.get(timeout=timeouts.POLL_SECONDS)
                if isinstance(news, UserError):
                    self._check()  # the console knows more
                    raise news
                return news

    def _reply(self, calls: dict[int, Call], keys: Keys) -> None:
        for side in calls:
            self._exchange.keys[side].put(keys[side])
        calls.clear()

    def _check(self) -> None:
        if self._jvm:
            self._jvm.check()


def _play(round_: RoundDriver, answer: Answer, calls: dict[int, Call]) -> Keys:
    in_control = (P1 in calls and calls[P1].in_control, P2 in calls and calls[P2].in_control)
    reports = [call.delayed for call in calls.values() if call.delayed]
    delayed = max(reports, key=lambda report: report.frame, default=None)  # in real time they can differ
    if delayed:
        frame = delayed.frame + UNSEEN_FRAMES
    elif round_.frame >= 0 or any(in_control):
        # Empty frames have no number, but nobody has control before frame 0, and everybody has in it.
        frame = min(round_.frame + 1, UNSEEN_FRAMES - 1)
    else:
        return NO_KEYS
    return round_.play(answer, frame, in_control, delayed) if frame > round_.frame else round_.held
