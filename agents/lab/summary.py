"""A study's figures: the curves of the first paper's Fig. 1, and its Table II."""

from array import array
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from agents.lab.design import EVEN, Condition, Design
from agents.lab.intervals import mean_margin
from agents.lab.store import Study
from agents.lab.trials import Scores
from agents.plan import Entrant
from common.model import NEAR_TARGET, target_lead

RANKS = ("best", "median", "worst")

# Table II as published: best, median, worst and average.
PAPER_TABLE = {"gbeai": (6.90, 15.18, 87.08, 18.92), "rsfai": (2.12, 7.78, 54.97, 9.41)}


@dataclass(frozen=True)
class Curve:
    """One condition. Each margin is half of a 95% confidence interval, and None after a single round."""

    agent: str
    opponent: str
    f: str
    rounds: int
    wins: int
    error: float  # the mean distance of the lead from the target
    error_margin: float | None
    reached: int | None  # seconds from the last change of F until the mean lead is near the target
    targets: list[float]  # these three have a value for the end of each second
    leads: list[float]
    lead_margins: list[float] | None


@dataclass(frozen=True)
class Pick:
    round: int
    error: float


@dataclass(frozen=True)
class Showcase:
    """An agent's row of Table II."""

    agent: str
    rounds: int
    picks: dict[str, Pick]  # by rank
    average: float
    paper: tuple[float, ...] | None


@dataclass(frozen=True)
class StudySummary:
    game: str
    rounds: int
    wall_seconds: float
    cpu_seconds: float
    curves: list[Curve]
    table: list[Showcase]


class _Sums:
    """Running totals over a condition's rounds, of the error followed by the leads."""

    def __init__(self) -> None:
        self.rounds = self.wins = 0
        self.plain: NDArray[np.float64] = np.zeros(1)
        self.squared: NDArray[np.float64] = np.zeros(1)

    def add(self, scores: Scores) -> None:
        values = np.array([scores.error, *scores.leads], dtype=np.float64)
        self.rounds += 1
        self.wins += scores.agent_hp > scores.opponent_hp
        self.plain = self.plain + values
        self.squared = self.squared + values**2


def summarise(study: Study) -> StudySummary:
    """One pass over the rows. All that it keeps of a round is, for Table II's median, one number."""
    sums: defaultdict[Condition, _Sums] = defaultdict(_Sums)
    errors: defaultdict[Entrant, array[float]] = defaultdict(lambda: array("d"))
    for trial, scores in study.rows():
        sums[trial.condition].add(scores)
        if study.design.is_showcase(trial):
            errors[trial.agent].append(scores.error)
    return StudySummary(
        game=_describe_game(study.design),
        rounds=sum(totals.rounds for totals in sums.values()),
        wall_seconds=round(study.wall_seconds, 1),
        cpu_seconds=round(study.cpu_seconds, 1),
        curves=[_curve(condition, totals) for condition, totals in sums.items()],
        table=[_showcase(agent.player, of_agent) for agent, of_agent in errors.items()],
    )


def showcase_recordings(study: Study, showcase: Showcase) -> dict[str, Path]:
    """The trace files of an agent's best, median and worst rounds."""
    design = study.design
    agent = next(entrant for entrant in design.agents if entrant.player == showcase.agent)
    return {
        rank: study.recording(design.trial(agent, design.opponents[0], EVEN, pick.round), pick.error)
        for rank, pick in showcase.picks.items()
    }


def _describe_game(design: Design) -> str:
    characters = dict.fromkeys(entrant.character for entrant in (*design.agents, *design.opponents))
    parts = (
        "FightingICE" if design.game_dir else "The built-in game",
        design.rules and f"rules {design.rules}",
        " against ".join(filter(None, characters)),
        f"{design.round_seconds} s rounds "
        + (f"from {design.start_hp} HP" if design.start_hp else "in time mode"),
        f"seed {design.seed}",
    )
    return ", ".join(filter(None, parts))


def _curve(condition: Condition, sums: _Sums) -> Curve:
    means = sums.plain / sums.rounds
    margins = None
    if sums.rounds > 1:
        variances = np.maximum(sums.squared - sums.plain * means, 0) / (sums.rounds - 1)
        margins = (np.sqrt(variances) * mean_margin(sums.rounds)).round(2).tolist()
    error, *leads = means.round(2).tolist()
    schedule, seconds = condition.schedule, len(leads)
    targets = [target_lead(schedule.f_at(second, seconds)) for second in range(seconds)]
    settled = leads[targets.index(targets[-1]) :]
    near = (second for second, lead in enumerate(settled, 1) if abs(lead - targets[-1]) <= NEAR_TARGET)
    return Curve(
        agent=condition.agent,
        opponent=condition.opponent,
        f=str(schedule),
        rounds=sums.rounds,
        wins=sums.wins,
        error=error,
        error_margin=margins[0] if margins else None,
        reached=next(near, None) if targets[-1] else None,  # every round starts on a target of 0
        targets=targets,
        leads=leads,
        lead_margins=margins[1:] if margins else None,
    )


def _showcase(agent: str, errors: "array[float]") -> Showcase:
    order = np.argsort(errors, kind="stable")
    places = order[[0, (len(order) - 1) // 2, -1]].tolist()
    # An agent is P1 in the odd rounds.
    picks = {rank: Pick(2 * place + 1, errors[place]) for rank, place in zip(RANKS, places, strict=True)}
    return Showcase(agent, len(errors), picks, round(fmean(errors), 3), PAPER_TABLE.get(agent))
