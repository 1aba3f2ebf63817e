"""The settings that turn votes into F."""

import math
from dataclasses import dataclass

from overlays.snapshot import Rate, Role

LONGEST_WINDOW = 3600


@dataclass(frozen=True, slots=True)
class Tuning:
    """Refuses a value out of range with a ValueError, in words that the control page can show."""

    window: float = 30.0  # seconds: Twitch stops a viewer repeating a message any sooner
    rate: Rate = "viewers"
    quorum: int = 3
    gain: float = 1.0
    backs: Role = "agent"  # the fighter whom a cheer helps

    def __post_init__(self) -> None:
        if not 0 < self.window <= LONGEST_WINDOW:
            raise ValueError(f"The window must be more than 0 and at most {LONGEST_WINDOW} seconds.")
        if self.quorum < 1:
            raise ValueError("The quorum must be at least 1.")
        if not 0 <= self.gain < math.inf:
            raise ValueError("The gain must be 0 or more.")

    def f(self, pf: float, nf: float) -> float:
        """NF - PF (Eq. 14) or PF - NF (Eq. 15), times the gain, within [-1, 1]."""
        difference = nf - pf if self.backs == "agent" else pf - nf
        return max(-1.0, min(1.0, difference * self.gain)) or 0.0  # never -0.0
