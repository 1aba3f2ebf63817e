"""The table of objectives. A search names its own by place, since Numba cannot cache a function argument."""

from collections.abc import Callable, Sequence

from agents.compiling import inlined
from agents.search import objectives
from agents.search.objectives import Hp

Objective = Callable[[Hp, Hp, float], float]

OBJECTIVES: tuple[Objective, ...] = (
    objectives.mctsai,
    objectives.eai,
    objectives.beai,
    objectives.gbeai,
    objectives.rsfai,
    objectives.masochist,
)


def _chain(table: Sequence[Objective]) -> Callable[[int, Hp, Hp, float], float]:
    """Nested functions, which compile to one chain of comparisons."""
    first = table[0]
    if len(table) == 1:
        return inlined(lambda place, before, after, delta: first(before, after, delta))
    rest = _chain(table[1:])

    @inlined
    def evaluate(place: int, before: Hp, after: Hp, delta: float) -> float:
        return first(before, after, delta) if place == 0 else rest(place - 1, before, after, delta)

    return evaluate


evaluate = _chain(OBJECTIVES)
