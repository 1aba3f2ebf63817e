"""What to fight, as plain data that can cross to another process. Imports nothing heavy."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from agents.engine.constants import FRAMES_PER_SECOND
from common.model import Pair

Rules = Literal["4.5", "7.0", "7.1"]

HUMAN = "human"
JAR_PREFIX = "jar:"
GHOST_PREFIX = "ghost:"
PAPER_SECONDS = 60  # the length of the first paper's rounds
PAPER_PLAYOUTS = 80  # what its 16.5 ms for a decision bought

_STEERING_SEARCHES = ("natural", "showman")


def follows_f(player: str) -> bool:
    return player in (*_STEERING_SEARCHES, "gbeai", "rsfai") or player.startswith(GHOST_PREFIX)


def characters_folder(characters: Path | None, game_dir: Path | None) -> Path | None:
    """Where to look for characters beside crowdfight's own."""
    return characters or (game_dir and game_dir / "data" / "characters")


@dataclass(frozen=True)
class FSchedule:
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

    think_ms: float = 8.0
    playouts: int | None = None

    def shared(self) -> "Budget":
        """For each of a duel's players, who think in turn within one frame."""
        return Budget(self.think_ms / 2, self.playouts)


@dataclass(frozen=True)
class Entrant:
    player: str  # a name from the roster, `human`, `ghost:NAME` or `jar:NAME`
    character: str | None = None  # by default KESTREL in the built-in game, and ZEN in a real one
    budget: Budget = Budget()
    hp: int | None = None  # to start with; by default the plan's. Time mode ignores it
    style: str | None = None  # the character whose style.toml it plays in; by default its own
    look: Mapping[str, Any] | None = field(default=None, hash=False)  # in place of its character's

    @property
    def jar(self) -> str | None:
        return self.player.removeprefix(JAR_PREFIX) if self.player.startswith(JAR_PREFIX) else None

    @property
    def is_ours(self) -> bool:
        """Whether crowdfight chooses its keys."""
        return self.player != HUMAN and not self.jar

    @property
    def ghost(self) -> str | None:
        return self.player.removeprefix(GHOST_PREFIX) if self.player.startswith(GHOST_PREFIX) else None


@dataclass(frozen=True, kw_only=True)
class FightPlan:
    entrants: Pair[Entrant]
    steering: Pair[int] = (1, 0)  # each player gets F times this, so (1, -1) aims both at one lead
    difficulty: float | None = None  # if given, F moves the agent's skill around it, and sets no target lead
    start_hp: int = 0  # 0 is time mode: HP only goes negative, and nobody is knocked out
    round_frames: int = PAPER_SECONDS * FRAMES_PER_SECOND
    rules: Rules | None = None  # by default the real game's, else 7.1
    characters: Path | None = None
    game_dir: Path | None = None
    connect: tuple[str, int] | None = None
    speed: float | None = None  # 1 is real time; None is as fast as the game allows
    seed: int = 0
    is_coached: bool = False  # both fighters act out each Coaching, and F counts for nothing

    @property
    def agent_side(self) -> int:
        """The side that F is about."""
        return self.steering.index(1)

    @property
    def start_hps(self) -> Pair[int]:
        p1, p2 = (each.hp or self.start_hp for each in self.entrants)
        return (p1, p2) if self.start_hp else (0, 0)

    @property
    def steers_skill(self) -> bool:
        return self.difficulty is not None  # which may be 0

    @property
    def is_duel(self) -> bool:
        return -1 in self.steering

    @property
    def can_have_hype(self) -> bool:
        """Whether both fighters can use an ultimate that the audience calls for."""
        return not self.is_coached and all(
            each.ghost or each.player in _STEERING_SEARCHES or (each.player == HUMAN and self.is_built_in)
            for each in self.entrants
        )

    @property
    def characters_folder(self) -> Path | None:
        return characters_folder(self.characters, self.game_dir)

    @property
    def is_built_in(self) -> bool:
        return self.game_dir is None and self.connect is None
