"""A round as a line of rounds.csv."""

import csv
import io
from collections.abc import Iterable
from math import isfinite

from agents.lab.design import Trial
from agents.lab.trials import Scores

_IDENTITY = ("agent", "opponent", "f_first", "f_second", "round", "side", "seed")
_SEPARATORS = ",;\t"  # a spreadsheet may have saved the file again


def header_line(round_seconds: int) -> str:
    leads = (f"lead_{second}" for second in range(1, round_seconds + 1))
    return _line([*_IDENTITY, "agent_hp", "opponent_hp", "error", *leads])


def row_line(trial: Trial, scores: Scores) -> str:
    agent, opponent, schedule = trial.condition
    f = f"{schedule.first:g}", f"{schedule.second:g}"
    identity = agent, opponent, *f, trial.number, trial.plan.agent_side + 1, trial.plan.seed
    return _line([*identity, scores.agent_hp, scores.opponent_hp, scores.error, *scores.leads])


def parse_row(line: str, trial: Trial, round_seconds: int) -> Scores:
    """Raises ValueError unless the line is whole, and is this trial's."""
    try:
        cells = next(csv.reader([line], delimiter=max(_SEPARATORS, key=line.count)))
    except csv.Error as cause:
        raise ValueError(line) from cause
    seed, agent_hp, opponent_hp, error, *leads = cells[_IDENTITY.index("seed") :]
    scores = Scores(int(agent_hp), int(opponent_hp), float(error.replace(",", ".")), tuple(map(int, leads)))
    if int(seed) != trial.plan.seed or len(leads) != round_seconds or not isfinite(scores.error):
        raise ValueError(line)
    return scores


def _line(cells: Iterable[object]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerow(cells)
    return text.getvalue()
