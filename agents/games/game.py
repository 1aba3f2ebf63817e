"""What every game offers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from agents.engine.character_files import load_character
from agents.engine.state import Fight, Matchup, is_hp_mode
from agents.engine.views import describe_character
from agents.fighters import find_character, load_look
from agents.plan import FightPlan, Rules
from common.model import Pair, RoundResult


@dataclass(frozen=True)
class Setup:
    """A plan's rules and characters, with the game's own in place of those that it left open."""

    rules: Rules
    characters: Pair[str]
    character_folders: Pair[Path]
    matchup: Matchup

    def sheets(self) -> Pair[dict[str, Any]]:
        """What a page needs to draw each character."""
        p1, p2 = (
            describe_character(name, character, load_look(folder))
            for name, character, folder in zip(
                self.characters, (self.matchup.p1, self.matchup.p2), self.character_folders, strict=True
            )
        )
        return p1, p2


class Tick(NamedTuple):
    """The game has just computed `frame`. Its Fights are valid until the next tick."""

    frame: int
    seen: Fight | None  # frame - 14: all that players get. None early in a round
    in_control: Pair[bool]
    shown: Fight | None  # the newest frame that the game reveals, for pages and recordings
    hp: Pair[int]  # in `shown`
    keys: Pair[int | None]  # in `shown`; None where they cannot be known
    late_frames: int  # since the last tick: frames that came over a frame's time late, or were skipped
    gifts: Pair[int] = (0, 0)  # energy that was given just before this frame


def judge(matchup: Matchup, hp: Pair[int], frames: int) -> RoundResult:
    """A round that ends with these HP. In time mode they only go negative, and nobody is knocked out."""
    hp = int(hp[0]), int(hp[1])  # NumPy's integers cannot be written as JSON
    if not is_hp_mode(matchup):
        return RoundResult(hp, frames, knockout=False)
    return RoundResult((max(hp[0], 0), max(hp[1], 0)), frames, knockout=min(hp) <= 0)


Answer = Callable[[Tick], Pair[int]]


class Game(Protocol):
    setup: Setup

    def play_round(self, answer: Answer) -> RoundResult:
        """Call `answer` on every tick for both sides' next keys. Whatever it raises passes through."""

    def close(self) -> None: ...


def load_setup(plan: FightPlan, *, rules: Rules, folder: Path | None, usual_character: str) -> Setup:
    p1, p2 = ((entrant.character or usual_character).upper() for entrant in plan.entrants)
    matchup = Matchup.zeros()
    matchup.p1 = load_character(p1, folder)
    matchup.p2 = load_character(p2, folder)
    matchup.rules_7_1 = rules == "7.1"
    matchup.start_hps = list(plan.start_hps)
    matchup.round_frames = plan.round_frames
    return Setup(rules, (p1, p2), (find_character(p1, folder), find_character(p2, folder)), matchup)
