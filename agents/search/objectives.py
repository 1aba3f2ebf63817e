"""The evaluation functions of "Towards Social Facilitation in Audience Participation Games".

`before` and `after` are the two HPs at the start and at the end of a playout.
"""

from collections.abc import Callable, Sequence
from math import tanh
from typing import NamedTuple

from agents.compiling import inlined

SCALE = 30


class Hp(NamedTuple):
    my: int
    opp: int


@inlined
def mctsai(before: Hp, after: Hp, delta: float) -> float:
    """Eq. 1: damage dealt less damage taken."""
    return float((after.my - before.my) - (after.opp - before.opp))


@inlined
def closeness(after: Hp, delta: float) -> float:
    """E of Eq. 7, which is 1 at the target. With delta = 0 it is Eq. 4."""
    return 1 - tanh(abs(after.my - after.opp + delta) / SCALE)


@inlined
def eai(before: Hp, after: Hp, delta: float) -> float:
    """Eq. 2, which knows no target but equal HP."""
    return closeness(after, 0.0)


@inlined
def aggression(before: Hp, after: Hp) -> float:
    """B of Eq. 5."""
    return tanh((before.opp - after.opp) / SCALE)


@inlined
def surplus(before: Hp, delta: float) -> float:
    """d of Eq. 9: how far the agent is above its target."""
    return before.my - before.opp + delta


@inlined
def gbeai(before: Hp, after: Hp, delta: float) -> float:
    """Eq. 3 with the alpha of Eq. 8."""
    alpha = (tanh(surplus(before, delta) / SCALE) + 1) / 2
    return (1 - alpha) * aggression(before, after) + alpha * closeness(after, delta)


@inlined
def beai(before: Hp, after: Hp, delta: float) -> float:
    """Eq. 3 with the alpha of Eq. 6, which is gBEAI with no delta."""
    return gbeai(before, after, 0.0)


@inlined
def strength(before: Hp, after: Hp) -> float:
    """S of Eq. 12."""
    return (tanh(mctsai(before, after, 0.0) / SCALE) + 1) / 2


@inlined
def rsfai(before: Hp, after: Hp, delta: float) -> float:
    """Eq. 11 with the beta of Eq. 13. At d = 0 beta is 0, which leaves E alone."""
    d = surplus(before, delta)
    beta = tanh(abs(d) / SCALE)
    s = strength(before, after)
    return (1 - beta) * closeness(after, delta) + beta * (s if d < 0 else 1 - s)


@inlined
def masochist(before: Hp, after: Hp, delta: float) -> float:
    """Not the paper's: the opposite of Eq. 1, which is what its opponent TOVOR wants."""
    return -mctsai(before, after, delta)


Objective = Callable[[Hp, Hp, float], float]

# A search names its objective by its place here, since Numba cannot cache a function argument.
OBJECTIVES: tuple[Objective, ...] = (
    mctsai,
    eai,
    beai,
    gbeai,
    rsfai,
    masochist,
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
