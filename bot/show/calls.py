"""The calls of a fight against a rival: when each opens and closes, who called what, and what follows."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace
from heapq import nlargest
from random import Random, SystemRandom

from agents.engine.constants import FRAMES_PER_SECOND
from bot.crowd.crowd import Crowd
from bot.crowd.events import Call, Reset, Retraction, Voter
from bot.crowd.requests import Backing
from bot.crowd.standing import Standing
from bot.fight.messages import BreakOff, RoundPlan
from bot.formats.calls import BEATEN_BY, HABITS, Exchanges, outcome_of, rivals_move, turned
from bot.show.config import ShowConfig
from bot.show.events import CallEvent, CallOpened, Exchange, Listener, RivalEntered
from bot.show.ringside import Ringside
from bot.show.scoreboard import Scoreboard
from common.coaching import Coaching
from common.model import MOVES, Fighter, Move, Override, Pair, cast_of, paired

SECONDS_TO_CALL = 10
_NAMED = 20  # callers; a page shows fewer, but some may not be named
_FIRST_REVEAL_FRAME = 90  # once the round's opening has left the screen
_LAST_FRAMES = 20 * FRAMES_PER_SECOND  # of the game's clock, which must never decide a fight


class Calls:
    """A replayed journal brings its own calls, and each waits until the fight is ready for it."""

    def __init__(
        self,
        config: ShowConfig,
        crowd: Crowd,
        board: Scoreboard,
        tell: Listener,
        ringside: Ringside,
        earlier: Sequence[object],
    ) -> None:
        self._crowd, self._board, self._tell, self._ringside = crowd, board, tell, ringside
        self._seed = config.options.settings.seed
        self._recorded = deque[CallEvent]() if config.replay and config.replay.has_calls else None
        opened = [each for each in earlier if isinstance(each, CallOpened)]
        self._number = opened[-1].number if opened else 0
        self._drawn_habits = {each.rival: each.habit for each in opened}
        self.is_idle = False  # the last fight had no call, and nobody has typed since
        self._cast = cast_of(board.corners)
        self._begin()

    def _begin(self) -> None:
        self.rival = self._cast[1].rival
        self.so_far = Exchanges(self.rival.ahead if self.rival else 0, takes_turns=bool(self._cast[0].rival))
        self.open: CallOpened | None = None
        self.asks_until: float | None = None  # None while its clock stands still
        self.standing = Standing[Call]()
        self.exchanges: list[Exchange] = []
        self.were_right: list[Call] = []  # the first few in the last of those
        self.best_callers: list[Call] = []  # of this fight
        self._right_calls = Counter[Voter]()
        self.callers: set[Voter] = set()
        self._hp = 0, 0

    @property
    def habit(self) -> str:
        """Of the fighter whom the next call is against."""
        rival = self.turn[1]
        return (rival.rival and rival.rival.habit) or self._drawn_habits.get(rival.id, "")

    @property
    def turn(self) -> Pair[Fighter]:
        """The fighter whose move the next call chooses, and the other."""
        return paired(self.so_far.next_caller == "opponent", *self._cast)

    @property
    def is_void(self) -> bool:
        """A holder cannot dodge a boss by keeping silent."""
        return self.rival is not None and not (
            self.callers or (self._ringside.is_for_belt and self._cast[1].is_boss)
        )

    def present(self, time: float, plan: RoundPlan) -> None:
        """A fight that was broken off starts afresh. A first call stays open as the fight begins."""
        before, self._cast = self._cast, cast_of(plan.corners)
        if self.exchanges or [(its.id, its.rival) for its in before] != [
            (its.id, its.rival) for its in self._cast
        ]:
            self._begin()
            if self._cast[1].is_boss:
                self._tell(RivalEntered(time))
        side, hps = plan.fight.agent_side, plan.fight.start_hps
        self._hp = hps[side], hps[1 - side]
        self._board.called_lead = self._hp[0] - self._hp[1] if self.rival else None

    def hear(self, backing: Backing) -> bool:
        """Whether the word was meant as a call. One that comes too late is not counted."""
        if not (self.rival and (backing.word.isdigit() or backing.word[1:] in MOVES)):
            return False
        owner = self._ringside.viewer_of(self.turn[0])
        may_call = not self._ringside.is_for_belt or (owner and owner.voter == backing.viewer.voter)
        if self.open and may_call and not self.is_paused:
            digits = self.open.digits
            if move := next(
                (each for each in MOVES if backing.word in (f"!{each}", str(digits[each]))), None
            ):
                self._count(backing.as_call(move))
        return True

    def replay(self, event: CallEvent) -> None:
        if self._recorded is not None and self.rival:
            self._recorded.append(event)

    def take_back(self, event: Retraction | Reset) -> None:
        if isinstance(event, Reset):
            self.standing = Standing[Call]() if self._recorded is None else self.standing
            return
        self.standing.retract(event)
        for named in (self.were_right, self.best_callers):
            named[:] = [each for each in named if not event.takes_back(each)]

    @property
    def is_paused(self) -> bool:
        return self._crowd.override == Override()

    def move_on(self, time: float, *, may_ask: bool) -> None:
        """After any break in `may_ask`, the open call gets its whole time again."""
        if not self.rival:
            return
        if self._recorded is not None:
            while self._recorded and self._take(replace(self._recorded[0], time=time)):
                self._recorded.popleft()
        elif may_ask:
            is_due = self.asks_until is not None and time >= self.asks_until + self._board.poll.delay
            if self.open and is_due and self._may_reveal:
                self._reveal(self._draw_exchange(time, self.open))
            if not (self.open or self._is_decided):
                self._open(self._draw_call(time))
        if self.is_idle or not (may_ask and self.open):
            self.asks_until = None
        elif self.asks_until is None:
            self.asks_until = time + SECONDS_TO_CALL
        is_late = self._board.frame > self._board.fight.round_frames - _LAST_FRAMES
        if is_late and self._board.phase == "fight" and not self._is_decided:
            self._tell(BreakOff())

    @property
    def _is_decided(self) -> bool:
        return bool(self.exchanges and self.exchanges[-1].verdict)

    @property
    def _may_reveal(self) -> bool:
        return self._board.phase == "fight" and self._board.frame >= _FIRST_REVEAL_FRAME

    def _random(self, purpose: str) -> Random:
        """Unless a seed was given, there is none that anybody could guess."""
        return SystemRandom() if self._seed is None else Random(f"{self._seed} {self._number} {purpose}")

    def _draw_call(self, time: float) -> CallOpened:
        random = self._random("hint")
        habit = self.habit or random.choice([each for each in HABITS if each != "never"])
        place, hint = len(self.exchanges) + 1, random.choice(MOVES)
        number, so_far = self._number + 1, self.so_far
        turn = (place + 1) // 2 if so_far.takes_turns else number
        return CallOpened(time, number, place, hint, self.turn[1].id, habit, so_far.next_caller, turn)

    def _draw_exchange(self, time: float, opened: CallOpened) -> Exchange:
        """The move is drawn only now, so there is no secret to leak. A tie goes to the earliest call."""
        random, rival = self._random("move"), self.turn[1].rival
        assert rival
        move = rivals_move(self.so_far, opened.hint, habit=opened.habit, whims=rival.whims, random=random)
        call: Move | None = max((each.move for each in self.standing), key=self.standing.count, default=None)
        outcome = outcome_of(call, move)
        # Two owners who have both gone would stay level for ever, so then the holder has the benefit.
        have_gone = self.so_far.takes_turns and not (call or (self.exchanges and self.exchanges[-1].call))
        support = -self._crowd.reading(time).f or have_gone
        verdict = self.so_far.after(turned(outcome, opened.caller)).verdict(support)
        return Exchange(time, opened.number, opened.hint, move, call, outcome, verdict, opened.caller)

    def _take(self, event: CallEvent) -> bool:
        """From a journal. False if it has to wait. The rest of a fight that began earlier is dropped."""
        match event:
            case CallOpened(place=1) if self.exchanges:
                if self._board.phase == "fight" and not self._is_decided:
                    self._tell(BreakOff())  # as it was on that night
                return False
            case CallOpened() if event.place == len(self.exchanges) + 1:
                self._open(event)
            case Call() if self.open:
                self._count(event)
            case Exchange() if self.open:
                self.is_idle = False
                if not self._may_reveal:
                    return False
                self._reveal(event)
        return True

    def _open(self, opened: CallOpened) -> None:
        self.open, self._number, self.standing = opened, opened.number, Standing[Call]()
        self._drawn_habits[opened.rival] = opened.habit
        self._tell(opened)

    def _count(self, call: Call) -> None:
        """A repeat changes nothing, not even who was first."""
        if not ((earlier := self.standing.of(call.voter)) and earlier.move == call.move):
            self.standing.add(call)
            self.callers.add(call.voter)
            self.is_idle = False
            self._ringside.note_call(call)
            self._tell(call)

    def _credit(self, right: list[Call]) -> None:
        self._right_calls.update(each.voter for each in right)
        contenders = {each.voter: each for each in (*self.best_callers, *right)}.values()
        self.best_callers = nlargest(_NAMED, contenders, key=lambda each: self._right_calls[each.voter])
        self.were_right = right[:_NAMED]

    def _reveal(self, exchange: Exchange) -> None:
        self.open = self.asks_until = None
        self.exchanges.append(exchange)
        self.so_far = self.so_far.after(turned(exchange.outcome, exchange.caller))
        self._credit([each for each in self.standing if each.move == BEATEN_BY[exchange.move]])
        ours, theirs = self._hp = self.so_far.hp_after_last(self._hp)
        ours, theirs = ours * (exchange.verdict != "lost"), theirs * (exchange.verdict != "won")
        self._board.called_lead, side = ours - theirs, self._board.fight.agent_side
        caller = side if exchange.caller == "agent" else 1 - side
        winner = caller if exchange.outcome == "won" else 1 - caller
        self._tell(exchange)
        self._tell(
            Coaching(
                moves=paired(caller, exchange.call, exchange.move),
                hp=paired(side, ours, theirs),
                frames=round((SECONDS_TO_CALL + self._board.poll.delay) * FRAMES_PER_SECOND),
                ultimate=winner if self.so_far.is_ultimate else None,
            )
        )
