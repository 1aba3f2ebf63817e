"""The rule of calls. Block beats attack, throw beats block, and attack beats throw. Pure."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random
from typing import Self

from common.model import MOVES, Move, Outcome, Pair

EXCHANGES = 6  # unless the fight is decided sooner, or is level then
STREAK = 3  # exchanges won in a row earn the ultimate, which counts for one more
BEATEN_BY: dict[Move, Move] = {"attack": "block", "block": "throw", "throw": "attack"}

STEP = 45  # the HP of lead that one exchange is worth
_GRAZE, _TRADE = 5, 10  # HP that the winner of an exchange loses, and that both lose in an even one
_LEAST_HP = 30  # until the knock-out


@dataclass(frozen=True)
class Exchanges:
    """Those of one fight so far, as the callers see them."""

    rivals_start: int  # so many exchanges ahead
    outcomes: tuple[Outcome, ...] = ()

    def after(self, *outcomes: Outcome) -> Self:
        return replace(self, outcomes=(*self.outcomes, *outcomes))

    @property
    def left(self) -> int:
        return max(EXCHANGES - len(self.outcomes), 0)

    @property
    def streak(self) -> int:
        return next(
            (n for n, each in enumerate(reversed(self.outcomes)) if each != "won"), len(self.outcomes)
        )

    @property
    def is_ultimate(self) -> bool:
        """The last one."""
        return self.streak > 0 and self.streak % STREAK == 0

    @property
    def lead(self) -> int:
        if not self.outcomes:
            return -self.rivals_start
        last = {"won": 1, "even": 0, "lost": -1}[self.outcomes[-1]] + self.is_ultimate
        return replace(self, outcomes=self.outcomes[:-1]).lead + last

    def verdict(self, support: float) -> Outcome | None:
        """None while the fight goes on. `support` is above 0 if the votes favour the callers."""
        worst, best = (self.after(*[outcome] * self.left).lead for outcome in _BOTH_WAYS)
        if worst == best == 0:
            worst = best = (support > 0) - (support < 0)
        return "won" if worst > 0 else "lost" if best < 0 else None

    def hp_after_last(self, before: Pair[int]) -> Pair[int]:
        """The callers' fighter's, and the rival's."""
        blow = _GRAZE + STEP * (1 + self.is_ultimate)
        losses = {"won": (_GRAZE, blow), "even": (_TRADE, _TRADE), "lost": (blow, _GRAZE)}[self.outcomes[-1]]
        ours, theirs = (max(hp - loss, _LEAST_HP) for hp, loss in zip(before, losses, strict=True))
        return ours, theirs


_BOTH_WAYS: Pair[Outcome] = "lost", "won"

# When a rival bluffs. Each has its clue in the words file.
HABITS: Mapping[str, Callable[[Exchanges, Move], bool]] = {
    "never": lambda so_far, hint: False,
    "when_behind": lambda so_far, hint: so_far.lead > 0,
    "hinting_attack": lambda so_far, hint: hint == "attack",
    "hinting_block": lambda so_far, hint: hint == "block",
    "hinting_throw": lambda so_far, hint: hint == "throw",
    "after_a_loss": lambda so_far, hint: so_far.outcomes[-1:] == ("won",),
    "after_a_win": lambda so_far, hint: so_far.outcomes[-1:] == ("lost",),
    "every_second": lambda so_far, hint: len(so_far.outcomes) % 2 == 1,
    "early": lambda so_far, hint: len(so_far.outcomes) < 2,
    "late": lambda so_far, hint: len(so_far.outcomes) >= 3,
}


def bluff_of(hint: Move) -> Move:
    """It beats whoever trusts the hint, and so loses to the hinted move itself."""
    return BEATEN_BY[BEATEN_BY[hint]]


def rivals_move(so_far: Exchanges, hint: Move, *, habit: str, whims: float, random: Random) -> Move:
    if random.random() < whims:
        return random.choice(MOVES)
    return bluff_of(hint) if HABITS[habit](so_far, hint) else hint


def outcome_of(call: Move | None, move: Move) -> Outcome:
    return "won" if call == BEATEN_BY[move] else "even" if call == move else "lost"


def digits_of(number: int) -> dict[Move, int]:
    """They alternate: Twitch drops a repeated message, and a late digit must not count for the next call."""
    return {move: digit for digit, move in enumerate(MOVES, start=1 if number % 2 else 4)}
