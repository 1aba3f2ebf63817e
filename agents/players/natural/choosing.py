"""Choosing as a person would, but toward the target: the search pays for leaving the player's habits.

A phrase of weight p, whose playouts score Q HP, is chosen in proportion to p exp(Q / temperature). That is
piKL (Jacob et al., 2022). Adding Gumbel noise to each phrase's cost, and taking the best, does just that.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from math import log
from random import Random
from typing import Any, NamedTuple, Protocol

from agents.engine.commands import BUTTONS
from agents.players.player import NO_KEYS, Observation, Seat
from agents.players.steering.search import PARAMS, Outlook, SteeringSearch

_PARAMS = replace(PARAMS, enough_playouts=800)
_TEMPERATURE = 0.5  # HP
_URGENT = 23.0  # HP below the target, at which a player's habits count for half


class Phrase(NamedTuple):
    """Keys as a person presses them, one set a frame."""

    keys: Sequence[int]
    frames: int  # how many of them are typed before the next choice
    weight: float
    bonus: float = 0  # HP


class Repertoire(Protocol):
    """All that a player might do next."""

    def is_ready(self, observation: Observation) -> bool:
        """Whether it has anything to offer. It is asked on every frame."""

    def phrases(self, observation: Observation, held_keys: int, outlook: Outlook) -> list[Phrase]: ...

    def note_choice(self, place: int) -> None: ...


class PhrasePlayer(SteeringSearch):
    """Like a person, it finishes what its fingers have begun, also when a blow has made that useless."""

    def __init__(self, repertoire: Repertoire, seat: Seat, random: Random) -> None:
        super().__init__(_PARAMS, seat)
        self._repertoire, self._random, self._budget = repertoire, random, seat.budget
        self._aim, self._offers = self._memory[0].aim, self._memory[0].offers
        self._observation = Observation(0, None, False)
        self._phrases: list[Phrase] = []
        self._to_type: deque[int] = deque()
        self._keys = NO_KEYS

    def act(self, observation: Observation, f: float) -> int:
        if observation.seen is None:
            return NO_KEYS
        self._observation = observation
        self.observe(observation.seen, observation.frame, self._keys)
        if self._repertoire.is_ready(observation) and not self._to_type:
            place = self.decide(observation.seen, f, self._budget).action
            self._repertoire.note_choice(place)
            self._to_type.extend(self._phrases[place].keys[: self._phrases[place].frames])
        self._keys = self._to_type.popleft() if self._to_type else NO_KEYS
        return self._keys

    def _make_offers(self, outlook: Outlook) -> None:
        phrases = self._repertoire.phrases(self._observation, self._keys, outlook)
        if self._aim.holds_fire:
            phrases = [each._replace(keys=[keys & ~BUTTONS for keys in each.keys]) for each in phrases]
        self._phrases, self._offers.count = phrases, len(phrases)
        offers: Any = self._offers.each[: len(phrases)]  # NumPy fills a whole field at once
        offers["cost"] = [-calm(outlook) * self._appeal(each) for each in phrases]
        offers["count"] = [len(each.keys) for each in phrases]
        for row, phrase in zip(offers["keys"], phrases, strict=True):
            row[: len(phrase.keys)] = phrase.keys

    def _appeal(self, phrase: Phrase) -> float:
        gumbel = -log(self._random.expovariate(1) or 1)
        return _TEMPERATURE * (log(phrase.weight) + gumbel) + phrase.bonus


def calm(outlook: Outlook) -> float:
    """How much habits count: 1 at the target or above it, and less and less below."""
    return 1 / (1 + (max(outlook.shortfall, 0) / _URGENT) ** 2)
