"""A study's two tables, for the terminal and for the page. `figures` is what `study --json` prints."""

from collections.abc import Mapping
from typing import Any

Figures = Mapping[str, Any]
Table = tuple[list[str], list[list[str]]]

TRACKING = "Following the target (HP; +/- is a 95% confidence interval)"
TABLE_II = "Table II: mean |lead| in a round, as P1 at F = 0 against the weak opponent"


def tracking(figures: Figures) -> Table:
    curves = figures["curves"]
    settings = list(dict.fromkeys((curve["opponent"], curve["f"]) for curve in curves))
    rows = [
        [
            curve["opponent"],
            spoken_f(curve["f"]),
            curve["agent"],
            f"{curve['error']:.1f}" + _margin(curve["error_margin"]),
            f"{curve['leads'][-1]:+.1f}" + _margin(curve["lead_margins"] and curve["lead_margins"][-1]),
            f"{curve['targets'][-1]:+.0f}".replace("+0", "0"),
            f"{curve['reached']} s" if curve["reached"] else "never" if curve["targets"][-1] else "",
            f"{curve['wins'] / curve['rounds']:.0%}",
        ]
        for curve in sorted(curves, key=lambda curve: settings.index((curve["opponent"], curve["f"])))
    ]
    return ["Opponent", "F", "Agent", "Error", "Last lead", "Target", "Near it in", "Won"], rows


def table_ii(figures: Figures) -> Table:
    rows = []
    for row in figures["table"]:
        ours = [*(pick["error"] for pick in row["picks"].values()), row["average"]]
        rows.append([row["agent"], *(f"{error:.2f}" for error in ours), f"{row['rounds']:,}"])
        if row["paper"]:
            rows.append([f"{row['agent']} in the paper", *(f"{error:.2f}" for error in row["paper"]), "500"])
    return ["Agent", "Best", "Median", "Worst", "Average", "Rounds"], rows


def spoken_f(schedule: str) -> str:
    return schedule.replace(":", " to ")


def _margin(margin: float | None) -> str:
    return "" if margin is None else f" +/- {margin:.1f}"
