"""The choreography. Each scene lasts a second or two, and leaves no attack under way."""

from random import Random

from agents.coached.repertoire import Kind, is_jab, is_stopped_by_guard, is_strike, is_throw
from agents.coached.stunts import Stunts
from agents.coached.take import Take
from agents.engine.constants import Action
from common.model import P1, P2, Move, Pair

_SEEN = 24  # frames for which a guard or a reach is held, so that the audience can make it out
_WORTH_A_SCENE = 10  # HP
_SPARRING_GAP = 110  # pixels: near enough for any call to be shown at once


class Scenes:
    """`allowed` is the HP that each side may lose."""

    def __init__(self, take: Take, allowed: Pair[int], random: Random) -> None:
        self._take, self._allowed, self._random = take, allowed, random
        self._stunts = Stunts(take, allowed, random)

    def show_calls(self, moves: Pair[Move | None], winner: int | None) -> None:
        take, lead = self._take, self._random.choice((P1, P2)) if winner is None else winner
        take.stances = [Action.STAND_GUARD if move == "block" else Action.STAND for move in moves]
        for side in (P1, P2):
            if moves[side] == "throw":
                self._stunts.earn_throw(side)
        match moves[lead], moves[1 - lead]:
            case "block", "block":
                self._stand_off(lead)
            case "attack", "attack":
                self._trade(is_strike)
            case "throw", "throw":
                self._trade(is_throw)
            case "block", other:
                self._parry(lead, is_attacked=other == "attack")
            case "throw", _:
                take.wait(_SEEN)
                self._hit_or_miss(lead, is_throw, 1)
            case _, "throw":
                self._miss(is_throw, 1 - lead)
                take.wait(_SEEN // 2)
                self._hit_or_miss(lead, is_strike, self._random.randint(1, 3))
            case _:
                self._hit_or_miss(lead, is_strike, self._random.randint(2, 3))
        take.wait_for(*take.first_attacks)

    def brawl(self, moves: Pair[Move | None], winner: int | None) -> None:
        """The rest of an exchange. The winner of the calls has the upper hand, and often repeats its call."""
        stunts, random = self._stunts, self._random
        urges = [
            bool(moves[side]) * (2 if side == winner else 1) + self._allowed[1 - side] / 4
            for side in (P1, P2)
        ]
        (side,) = random.choices((P1, P2), urges if any(urges) else None)
        due, roll = self._allowed[1 - side], random.random()
        if side == winner and due >= _WORTH_A_SCENE and roll < 0.4:
            self.show_calls(moves, winner)
        elif roll > 0.85:
            stunts.jump_in(side)
        elif (due >= _WORTH_A_SCENE or side != winner) and (blows := stunts.blows(side, is_strike, 3)):
            stunts.land(side, blows)
        elif roll > 0.55 and (swing := stunts.feints(side, is_strike)):
            stunts.leave_corner()
            stunts.dodge(side, swing[0])
        else:
            stunts.leave_corner()
            stunts.strike_guard(side, stunts.feints(side, is_stopped_by_guard, random.randint(2, 3)))

    def spar(self) -> None:
        """Harmless, and quick to break off, since a reveal may come at any moment."""
        stunts, side = self._stunts, self._random.choice((P1, P2))
        stunts.leave_corner()
        if self._take.gap() < _SPARRING_GAP // 2 and self._random.random() < 0.5:
            stunts.step_back()
        else:
            stunts.strike_guard(side, stunts.feints(side, is_jab))
        self._take.close_in(1 - side, _SPARRING_GAP)
        self._take.wait(self._random.randint(0, 12))

    def rout(self, side: int, *, saves_energy: bool) -> None:
        """It ends ready for the next blow, so that takes can be compared by their damage a second."""
        take, energy = self._take, 0 if saves_energy else self._take.energy(side)
        hits = self._random.choice((1, 2, 3, 3))
        kind = is_throw if hits == 1 and self._random.random() < 0.3 else is_strike
        if blows := take.cast[side].pick(kind, self._allowed[1 - side], energy, hits, by_taste=False):
            self._stunts.land(side, blows)
        take.close_in(side, _SPARRING_GAP // 2)

    def unleash(self, side: int, ultimate: Action) -> None:
        take, hp = self._take, self._take.hp[1 - side]
        if self._random.random() < 0.4:  # some ultimates need a run-up
            self._stunts.step_back()
        self._stunts.approach(side, ultimate)
        take.wait(1)
        take.do({side: ultimate})
        take.mark_ultimate(side, ultimate)
        take.wait_for(side)
        take.wait(_SEEN)
        # One that misses is far worse than one that comes a moment later.
        take.slips += 10 * (hp - take.hp[1 - side] < take.cast[side].moves[ultimate].damage)

    def _parry(self, blocker: int, *, is_attacked: bool) -> None:
        stunts, attacker = self._stunts, 1 - blocker
        if is_attacked:
            stunts.strike_guard(attacker, stunts.feints(attacker, is_stopped_by_guard, 2))
        else:
            self._take.wait(2 * _SEEN)
        if blows := stunts.blows(blocker, is_strike, self._random.randint(1, 3)):
            self._take.stances[blocker] = Action.STAND
            stunts.land(blocker, blows)

    def _stand_off(self, side: int) -> None:
        take = self._take
        take.wait(2 * _SEEN)
        if take.gap() < _SPARRING_GAP:
            self._stunts.step_back()
        take.close_in(side, _SPARRING_GAP)
        take.stances = [Action.CROUCH_GUARD, Action.CROUCH_GUARD]
        take.wait(_SEEN)

    def _trade(self, kind: Kind) -> None:
        p1, p2 = (self._stunts.blows(side, kind) for side in (P1, P2))
        if p1 and p2:
            self._stunts.trade(p1[0], p2[0])
        else:
            self._miss(kind, P1, P2)

    def _hit_or_miss(self, side: int, kind: Kind, hits: int) -> None:
        """A fighter who has no HP to lose can only be missed."""
        if blows := self._stunts.blows(side, kind, hits):
            self._stunts.land(side, blows)
        else:
            self._miss(kind, side)

    def _miss(self, kind: Kind, *sides: int) -> None:
        self._stunts.miss({side: swing for side in sides for swing in self._stunts.feints(side, kind)})
