"""Random numbers whose whole state is one field, so that a seed fixes a search on every machine."""

from typing import Annotated

import numpy as np

from agents.compiling import inlined
from agents.records import Record

# Knuth's linear congruential generator for MMIX. Its upper 32 bits are the good ones.
_MULTIPLIER = np.uint64(6364136223846793005)
_INCREMENT = np.uint64(1442695040888963407)
_HALF = np.uint64(32)


class Rng(Record):
    state: Annotated[np.uint64, np.uint64]


@inlined
def roll(rng: Rng, sides: int) -> int:
    """A whole number from 0 to sides - 1."""
    rng.state = rng.state * _MULTIPLIER + _INCREMENT
    return int(np.int64(rng.state >> _HALF)) * int(sides) >> 32


@inlined
def branch(source: Rng, number: int, target: Rng) -> None:
    """Sets `target` to a sequence of its own, which is the same for the same source and number."""
    mixed = (source.state + np.uint64(number)) * _MULTIPLIER
    target.state = (mixed ^ (mixed >> _HALF)) * _MULTIPLIER
