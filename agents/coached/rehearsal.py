"""Which scene a take plays, and how well it went."""

from math import inf
from random import Random
from typing import NamedTuple

from agents.coached.exchange import Exchange
from agents.coached.scenes import Scenes
from agents.coached.take import Cue, Take
from agents.engine.constants import Action
from agents.ultimates import strongest_move
from common.model import P1, P2, paired

# In frames.
PAUSE = 8  # the shortest scene, which leaves time for as many takes of the next
_SHOWN_BY = 85  # from the start of the scene that shows the calls to each fighter's first attack
_GETTING_UP = 20  # are kept free before the next reveal

# In HP.
_SMALL_ARREARS = 12  # that a scene may leave to the next
_COMBO_BONUS = 5  # that the game may add to a blow

# A slip is one fault, and each HP too many is two.
_STEP_FAULTS = 1.5  # so a take with one slip is played, and a worse one is not


class Verdict(NamedTuple):
    """The lower, the better."""

    faults: float
    slowness: float
    cues: list[Cue]


class Rehearsal:
    """Of a scene that starts at `frame`."""

    def __init__(self, take: Take, exchange: Exchange, frame: int, random: Random) -> None:
        self._take, self._exchange, self._frame, self._random = take, exchange, frame, random
        self._hp, self._allowed = take.hp, exchange.allowed(frame, take.hp)
        take.settle()

    def step(self) -> Verdict:
        """For when no take went well. It keeps the next ones from failing in the same way."""
        self._take.do({self._random.choice((P1, P2)): self._random.choice((Action.DASH, Action.BACK_STEP))})
        return self._judge(_STEP_FAULTS)

    def scene(self, thrower: int | None) -> Verdict:
        """`thrower` is the side whose ultimate is still to come."""
        take, exchange, frame, doomed = self._take, self._exchange, self._frame, self._exchange.doomed
        ultimate = None if thrower is None or exchange.is_opening(frame) else self._ultimate(thrower)
        # A few takes do without it, so that an ultimate that cannot land does not hold up the fight.
        if thrower is not None and ultimate and self._random.random() < 0.9:
            self._allowed = paired(thrower, 0, take.cast[thrower].moves[ultimate].damage + _COMBO_BONUS)
            self._scenes().unleash(thrower, ultimate)
            return self._judge(0)
        faults, saves_last_blow = float(bool(ultimate)), False
        if doomed is not None and thrower == 1 - doomed and not ultimate:
            self._allowed, saves_last_blow = paired(doomed, take.hp[doomed] - 1, self._allowed[thrower]), True
        if exchange.is_opening(frame):
            self._scenes().show_calls(exchange.coaching.moves, exchange.winner)
            faults += max(max(take.first_attacks.values(), default=0) - _SHOWN_BY, 0) / 1000
        elif doomed is not None:
            self._scenes().rout(1 - doomed, saves_energy=saves_last_blow and not take.has_gifts)
        elif exchange.is_quiet(frame):
            self._scenes().spar()
        else:
            self._scenes().brawl(exchange.coaching.moves, exchange.winner)
            faults += len(take.cues) > exchange.frames_left(frame) - _GETTING_UP
            faults += max(max(exchange.allowed(frame, take.hp)) - _SMALL_ARREARS, 0) / 300
        return self._judge(faults)

    def _scenes(self) -> Scenes:
        return Scenes(self._take, self._allowed, self._random)

    def _ultimate(self, side: int) -> Action | None:
        """A lesser move stands in for one that would deal too much. One that is to knock out comes last."""
        character, energy, hp = self._take.cast[side].character, self._take.energy(side), self._hp[1 - side]
        if self._exchange.doomed != 1 - side:
            return strongest_move(character, energy, self._exchange.allowed_for_ultimate(1 - side, hp))
        move = strongest_move(character, energy)
        return move if character.moves[move].damage >= hp else None

    def _judge(self, faults: float) -> Verdict:
        take = self._take
        take.wait(PAUSE - len(take.cues))
        lost = [self._hp[side] - take.hp[side] for side in (P1, P2)]
        faults += take.slips + 2 * sum(max(lost[side] - self._allowed[side], 0) for side in (P1, P2))
        is_fatal = any(take.hp[side] <= 0 and side != self._exchange.doomed for side in (P1, P2))
        return Verdict(inf if is_fatal else faults, -sum(lost) / len(take.cues), take.cues)
