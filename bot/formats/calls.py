"""The rule of calls. Block beats attack, throw beats block, and attack beats throw. Pure."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby
from random import Random
from typing import Self

from common.model import MOVES, Fighter, Move, Outcome, Pair, Rival, Role

EXCHANGES = 6  # unless the fight is decided sooner, or is level then
STREAK = 3  # exchanges won in a row earn the ultimate, which counts for one more
BEATEN_BY: dict[Move, Move] = {"attack": "block", "block": "throw", "throw": "attack"}

START_HP = 300
STEP = 45  # the HP of lead that one exchange is worth
_GRAZE, _TRADE = 5, 10  # HP that the winner of an exchange loses, and that both lose in an even one
_LEAST_HP = 30  # until the knock-out

_SIGNS: dict[Outcome, int] = {"won": 1, "even": 0, "lost": -1}
_BOTH_WAYS: Pair[Outcome] = "lost", "won"


@dataclass(frozen=True)
class Exchanges:
    """Those of one fight so far, as its first fighter sees them."""

    rivals_start: int  # so many exchanges ahead
    outcomes: tuple[Outcome, ...] = ()
    takes_turns: bool = False  # the second fighter has a caller too, who begins

    def after(self, *outcomes: Outcome) -> Self:
        return replace(self, outcomes=(*self.outcomes, *outcomes))

    @property
    def left(self) -> int:
        """Callers who take turns get as many each."""
        return max(EXCHANGES - len(self.outcomes), self.takes_turns * len(self.outcomes) % 2)

    @property
    def next_caller(self) -> Role:
        return "opponent" if self.takes_turns and len(self.outcomes) % 2 == 0 else "agent"

    @property
    def streak(self) -> int:
        return self._runs()[-1][2] if self.outcomes else 0

    @property
    def is_ultimate(self) -> bool:
        """The last one."""
        return self.streak > 0 and self.streak % STREAK == 0

    @property
    def lead(self) -> int:
        return (
            sum(sign * (length + streak // STREAK) for sign, length, streak in self._runs())
            - self.rivals_start
        )

    def _runs(self) -> list[tuple[int, int, int]]:
        """Each with its sign, its length, and the streak that it makes. A rival with no caller has none."""
        runs = ((_SIGNS[outcome], len(list(run))) for outcome, run in groupby(self.outcomes))
        return [
            (sign, length, length * (sign > 0 or (sign < 0 and self.takes_turns))) for sign, length in runs
        ]

    def verdict(self, support: float) -> Outcome | None:
        """None while the fight goes on. `support` is above 0 if the votes favour the first fighter."""
        worst, best = (self.after(*[outcome] * self.left).lead for outcome in _BOTH_WAYS)
        if worst == best == 0:
            worst = best = (support > 0) - (support < 0)
        return "won" if worst > 0 else "lost" if best < 0 else None

    def hp_after_last(self, before: Pair[int]) -> Pair[int]:
        """The first fighter's, and the second's."""
        blow = _GRAZE + STEP * (1 + self.is_ultimate)
        losses = {"won": (_GRAZE, blow), "even": (_TRADE, _TRADE), "lost": (blow, _GRAZE)}[self.outcomes[-1]]
        ours, theirs = (max(hp - loss, _LEAST_HP) for hp, loss in zip(before, losses, strict=True))
        return ours, theirs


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


def with_head_start(fighter: Fighter, rival: Rival) -> Fighter:
    return replace(fighter, rival=rival, hp=START_HP + STEP * rival.ahead)


def bluff_of(hint: Move) -> Move:
    """It beats whoever trusts the hint, and so loses to the hinted move itself."""
    return BEATEN_BY[BEATEN_BY[hint]]


def rivals_move(so_far: Exchanges, hint: Move, *, habit: str, whims: float, random: Random) -> Move:
    if random.random() < whims:
        return random.choice(MOVES)
    return bluff_of(hint) if HABITS[habit](so_far, hint) else hint


def outcome_of(call: Move | None, move: Move) -> Outcome:
    return "won" if call == BEATEN_BY[move] else "even" if call == move else "lost"


def turned(outcome: Outcome, caller: Role) -> Outcome:
    """A caller's outcome, as the first fighter sees it."""
    return outcome if caller == "agent" or outcome == "even" else "won" if outcome == "lost" else "lost"


def digits_of(turn: int) -> dict[Move, int]:
    """They alternate: Twitch drops a repeated message, and a late digit must not count for the next call."""
    return {move: digit for digit, move in enumerate(MOVES, start=1 if turn % 2 else 4)}
