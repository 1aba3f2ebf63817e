"""The method of "Behavior similarity between human players and built-in AI characters"."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import hypot

Act = tuple[str, str]  # state and action. Equal ones in consecutive frames are one act
Trigram = tuple[Act, Act, Act]
Fingerprint = Counter[Trigram]  # counts will do for frequencies, because a cosine ignores scale


def fingerprint(rounds: Iterable[Sequence[Act]]) -> Fingerprint:
    return Counter(_trigrams(rounds))


def similarity(one: Fingerprint, other: Fingerprint) -> float:
    """The cosine, from 0 to 1. An empty fingerprint is like nothing, not even itself."""
    shared = sum(one[trigram] * other[trigram] for trigram in one.keys() & other.keys())
    return min(shared / (hypot(*one.values()) * hypot(*other.values())), 1.0) if shared else 0.0


def self_similarity(rounds: Sequence[Sequence[Act]]) -> float:
    """Between the first and the second half of a player's trigrams: what noise alone leaves of 1."""
    trigrams = _trigrams(rounds)
    first = Counter(islice(trigrams, sum(1 for _ in _trigrams(rounds)) // 2))
    return similarity(first, Counter(trigrams))


def habits(one: Fingerprint, other: Fingerprint, count: int) -> list[tuple[Trigram, float, float]]:
    """The trigrams whose frequency in `one` most exceeds that in `other`, with both frequencies."""
    ours, theirs = one.total(), other.total() or 1
    shares = [(trigram, times / ours, other[trigram] / theirs) for trigram, times in one.items()]
    return sorted((row for row in shares if row[1] > row[2]), key=lambda row: row[2] - row[1])[:count]


def _trigrams(rounds: Iterable[Sequence[Act]]) -> Iterator[Trigram]:
    """None spans two rounds."""
    for acts in rounds:
        yield from zip(acts, acts[1:], acts[2:], strict=False)
