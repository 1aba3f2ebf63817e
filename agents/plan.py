"""What to fight, as plain data that can cross to another process. Imports nothing heavy."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

Rules = Literal["4.5", "7.0", "7.1"]

HUMAN = "human"
JAR_PREFIX = "jar:"
MAX_TARGET_LEAD = 120  # the paper's delta max: the damage of one ultimate attack


def target_lead(f: float) -> float:
    """The agent's HP less its opponent's that F asks for: minus delta, in Eq. 10."""
    return -MAX_TARGET_LEAD * f + 0.0  # adding 0.0 turns -0.0 into 0.0


@dataclass(frozen=True)
class Schedule:
    """F for a round without chat: `first` until half time, then `second`."""

    first: float
    second: float

    def f_at(self, frame: int, round_frames: int) -> float:
        return self.first if 2 * frame < round_frames else self.second

    def __str__(self) -> str:
        return f"{self.first:g}" if self.first == self.second else f"{self.first:g}:{self.second:g}"


@dataclass(frozen=True)
class Budget:
    """How long one decision may take. A count of playouts, if given, replaces the time."""

    think_ms: float = 8
    playouts: int | None = None


@dataclass(frozen=True)
class Entrant:
    player: str  # a name from the roster, `human` or `jar:NAME`
    character: str | None = None  # by default KESTREL in the built-in game, and ZEN in a real one
    budget: Budget = Budget()

    @property
    def jar(self) -> str | None:
        return self.player.removeprefix(JAR_PREFIX) if self.player.startswith(JAR_PREFIX) else None


@dataclass(frozen=True, kw_only=True)
class FightPlan:
    agent: Entrant
    opponent: Entrant
    agent_side: int = 0  # 0 is P1
    start_hp: int = 0  # 0 is time mode: HP only goes negative, and nobody is knocked out
    round_frames: int = 3600
    rules: Rules | None = None  # by default the real game's, else 7.1
    characters: Path | None = None
    game_dir: Path | None = None
    connect: tuple[str, int] | None = None
    speed: float | None = None  # 1 is real time; None is as fast as the game allows
    seed: int = 0

    @property
    def entrants(self) -> tuple[Entrant, Entrant]:
        """P1, then P2."""
        return (self.opponent, self.agent) if self.agent_side else (self.agent, self.opponent)

    @property
    def is_built_in(self) -> bool:
        return self.game_dir is None and self.connect is None


@dataclass(frozen=True)
class RoundResult:
    agent_hp: int
    opponent_hp: int
    frames: int
    knockout: bool

    @property
    def lead(self) -> int:
        return self.agent_hp - self.opponent_hp

    @property
    def winner(self) -> Literal["agent", "opponent"] | None:
        return None if self.lead == 0 else "agent" if self.lead > 0 else "opponent"
