"""What a study plays, as plain data. Imports nothing heavy."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from agents.engine.constants import FRAMES_PER_SECOND
from agents.plan import PAPER_SECONDS, Entrant, FightPlan, FSchedule, Rules
from common.model import P1, paired

PAPER_SCHEDULES = (FSchedule(0, 0), FSchedule(-1, -1), FSchedule(1, 1), FSchedule(-1, 1), FSchedule(1, -1))
EVEN = PAPER_SCHEDULES[0]


class Condition(NamedTuple):
    """One curve of Fig. 1."""

    agent: str
    opponent: str
    schedule: FSchedule


@dataclass(frozen=True)
class Trial:
    """One round, with all that is needed to play it anywhere."""

    agent: Entrant
    opponent: Entrant
    plan: FightPlan
    schedule: FSchedule
    number: int  # within its condition, from 1

    @property
    def condition(self) -> Condition:
        return Condition(self.agent.player, self.opponent.player, self.schedule)

    @property
    def is_repeatable(self) -> bool:
        """Whether playing it again gives the same round."""
        return self.plan.is_built_in and all(entrant.budget.playouts for entrant in self.plan.entrants)


@dataclass(frozen=True, kw_only=True)
class Design:
    agents: tuple[Entrant, ...]
    opponents: tuple[Entrant, ...]  # the weak one first
    schedules: tuple[FSchedule, ...] = PAPER_SCHEDULES
    rounds: int  # for each condition
    round_seconds: int = PAPER_SECONDS
    start_hp: int = 0  # time mode, as in the paper
    rules: Rules | None = None
    characters: Path | None = None
    game_dir: Path | None = None
    seed: int = 0

    @property
    def conditions(self) -> int:
        return len(self.agents) * len(self.opponents) * len(self.schedules)

    @property
    def total(self) -> int:
        return self.rounds * self.conditions

    def trials(self) -> Iterator[Trial]:
        """Every condition's round 1, then round 2: an unfinished study is balanced, and can be extended."""
        for number in range(1, self.rounds + 1):
            for agent, opponent, schedule in product(self.agents, self.opponents, self.schedules):
                yield self.trial(agent, opponent, schedule, number)

    def is_showcase(self, trial: Trial) -> bool:
        """Whether Table II and the survey draw on this round: as P1, at F = 0, against the weak opponent."""
        as_p1 = trial.plan.agent_side == P1
        return as_p1 and trial.schedule == EVEN and trial.opponent == self.opponents[0]

    def trial(self, agent: Entrant, opponent: Entrant, schedule: FSchedule, number: int) -> Trial:
        # From names and not from positions, so that adding an agent changes no other agent's rounds.
        seed = Random(f"{self.seed} {agent.player} {opponent.player} {schedule} {number}").getrandbits(31)
        side = (number - 1) % 2
        plan = FightPlan(
            entrants=paired(side, agent, opponent),
            steering=paired(side, 1, 0),
            start_hp=self.start_hp,
            round_frames=self.round_seconds * FRAMES_PER_SECOND,
            rules=self.rules,
            characters=self.characters,
            game_dir=self.game_dir,
            seed=seed,
        )
        return Trial(agent, opponent, plan, schedule, number)
