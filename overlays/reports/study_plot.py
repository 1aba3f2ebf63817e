"""The first paper's Fig. 1: the mean lead through a round, beside its target."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from overlays.reports import plots
from overlays.reports.study_tables import Figures, spoken_f

# After the shared blue and orange, more of Okabe and Ito's colours for colour-blind readers.
_COLOURS = (plots.CHEER, plots.JEER, "#009e73", "#cc79a7", "#e6b400", "#56b4e9", plots.INK)


@contextmanager
def figure_1(figures: Figures) -> Iterator[Figure]:
    """A row for each opponent, a column for each setting of F, and a line for each agent."""
    curves = figures["curves"]
    agents, opponents, settings = (
        list(dict.fromkeys(curve[key] for curve in curves)) for key in ("agent", "opponent", "f")
    )
    with plots.styled_figure(10, 0.7 + 2.3 * len(opponents)) as figure:
        grid = figure.subplots(len(opponents), len(settings), sharex=True, sharey=True, squeeze=False)
        for curve in curves:
            axes = grid[opponents.index(curve["opponent"]), settings.index(curve["f"])]
            if not axes.lines:
                _draw_target(axes, curve["targets"])
            _draw_lead(axes, curve, _COLOURS[agents.index(curve["agent"]) % len(_COLOURS)])
        for axes, setting in zip(grid[0], settings, strict=True):
            axes.set_title(f"F = {spoken_f(setting)}")
        for axes, opponent in zip(grid[:, 0], opponents, strict=True):
            axes.set_ylabel(f"Lead over {opponent} (HP)")
        for axes in grid[-1]:
            axes.set_xlabel("Seconds")
        grid[0, 0].xaxis.set_major_locator(MaxNLocator(4, steps=[1, 1.5, 3, 5, 10], integer=True))
        grid[0, 0].yaxis.set_major_locator(MaxNLocator(10, steps=[1.2, 3, 6]))
        figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper right", ncols=8)
        yield figure


def _draw_target(axes: Axes, targets: list[float]) -> None:
    steps = [targets[0], *targets]
    axes.plot(
        steps, drawstyle="steps-pre", color=plots.MUTED, linestyle=(0, (3, 2)), linewidth=1, label="Target"
    )


def _draw_lead(axes: Axes, curve: dict[str, Any], colour: str) -> None:
    leads = np.array([0, *curve["leads"]])
    axes.plot(leads, color=colour, label=curve["agent"])
    if curve["lead_margins"]:
        margins = np.array([0, *curve["lead_margins"]])
        axes.fill_between(
            range(len(leads)), leads - margins, leads + margins, color=colour, alpha=0.2, linewidth=0
        )
