"""How closely a round followed its target lead."""

from statistics import fmean

from agents.engine.constants import FRAMES_PER_SECOND
from agents.games.game import Tick
from common.model import lead_of, target_lead

_LATE_FRAMES = 20 * FRAMES_PER_SECOND


class Tracking:
    """Give its `watch` to `Match.play_round`."""

    def __init__(self, side: int) -> None:
        self._side = side
        self.leads: list[int] = []  # one for each tick
        self.targets: list[float] = []

    def watch(self, tick: Tick, f: float) -> None:
        self.leads.append(lead_of(tick.hp, self._side))
        self.targets.append(target_lead(f))

    @property
    def error(self) -> float:
        """The mean distance of the lead from the target."""
        return fmean([abs(lead - target) for lead, target in zip(self.leads, self.targets, strict=True)])

    @property
    def late_lead(self) -> float:
        """The mean lead over the last 20 s."""
        return fmean(self.leads[-_LATE_FRAMES:])
