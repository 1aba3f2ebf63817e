"""What a player is, and all that it is told. It cannot tell which game it is in."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from agents.engine.state import Fight, Matchup
from agents.plan import Budget
from agents.search.mcts import Effort

NO_KEYS = 0


@dataclass(frozen=True, kw_only=True)
class Seat:
    """A player is made afresh from this for each round, so a round depends on its seed alone."""

    matchup: Matchup
    side: int
    style_folder: Path  # a character's, though not always that of the one it plays
    seed: int
    budget: Budget
    effort: Effort


class Observation(NamedTuple):
    frame: int  # n. A real game in real time may skip some, and then holds the last keys
    seen: Fight | None  # frame n - 14, valid until the next observation. None early in a round
    in_control: bool  # in frame n


class Player(Protocol):
    def act(self, observation: Observation, f: float) -> int:
        """The keys of frame n + 1, as bits of `Key`."""
