"""When a round asks for votes. One that is typed on seeing that arrives a stream's delay later. Pure."""

from agents.engine.constants import FRAMES_PER_SECOND
from agents.plan import FightPlan
from common.model import Pair

_PACE = 6.5  # HP a second, which a fighter usually loses
_LAST_BLOWS = 50  # HP, from which the fighters spare each other while votes are on their way
_ULTIMATE_HP = 110  # an ultimate, and a blow before it, leave a fighter standing who has more
_TYPING_SECONDS = 2
_PUSH_SECONDS = 15


class Poll:
    def __init__(self, fight: FightPlan, delay: float) -> None:
        self.delay = delay
        self.is_final_push = False
        self.is_settled = not delay  # no vote that was asked for is still on its way
        self._fight, self._hp = fight, fight.start_hps
        self._closed_at: int | None = None  # the frame

    @property
    def is_open(self) -> bool:
        return self._closed_at is None

    def may_fire(self, side: int) -> bool:
        """Whether this side's ultimate is sure not to end the round before the votes are in."""
        return self.is_settled or not self._fight.start_hp or self._hp[1 - side] > _ULTIMATE_HP

    def follow(self, frame: int, hp: Pair[int]) -> bool:
        """True on the frame in which the last votes have come in."""
        self._hp, lead_time = hp, self.delay + _TYPING_SECONDS if self.delay else 0
        by_clock = (self._fight.round_frames - frame) / FRAMES_PER_SECOND
        by_hp = (min(hp) - _LAST_BLOWS * bool(self.delay)) / _PACE if self._fight.start_hp else by_clock
        seconds_left = min(by_clock, by_hp) - lead_time
        if self.delay and seconds_left <= 0 and self._closed_at is None:
            self._closed_at = frame
        is_second_half = frame > seconds_left * FRAMES_PER_SECOND
        self.is_final_push = self.is_open and seconds_left <= _PUSH_SECONDS and is_second_half
        if (
            self.is_settled
            or self._closed_at is None
            or frame < self._closed_at + lead_time * FRAMES_PER_SECOND
        ):
            return False
        self.is_settled = True
        return True
