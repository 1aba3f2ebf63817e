"""What scenes are made of: a blow that lands, one that is guarded, one that misses, and footwork."""

from random import Random

from agents.coached.repertoire import Kind, is_jab, is_throw
from agents.coached.take import Take
from agents.engine.constants import Action
from common.model import P1, P2, Pair

_FEINT_DAMAGE = 35  # the most that a harmless combo could deal
_SPARE_HP = 6  # is left even if a feint lands, as it may when a real game skips a frame
_SAVED_ENERGY = 150  # for throws and the ultimate, where none can be given
_CORNER = 170  # pixels
_CLEARANCE = 35  # pixels by which a miss falls short
_DODGES = (Action.BACK_STEP, Action.BACK_STEP, Action.BACK_JUMP, Action.JUMP, Action.FOR_JUMP)
_AIR_ATTACKS = (Action.AIR_A, Action.AIR_B, Action.AIR_DA, Action.AIR_DB, Action.AIR_FA, Action.AIR_FB)


class Stunts:
    """`allowed` is the HP that each side may lose. Much is left to chance, since a bad take is dropped."""

    def __init__(self, take: Take, allowed: Pair[int], random: Random) -> None:
        self._take, self._allowed, self._random = take, allowed, random

    def blows(self, side: int, kind: Kind, hits: int = 1) -> list[Action]:
        """Attacks that may land."""
        return self._pick(side, kind, self._allowed[1 - side], hits)

    def feints(self, side: int, kind: Kind, hits: int = 1) -> list[Action]:
        """Attacks that are not meant to hurt."""
        return self._pick(side, kind, min(_FEINT_DAMAGE, self._take.hp[1 - side] - _SPARE_HP), hits)

    def land(self, side: int, blows: list[Action]) -> None:
        take, hp, moves = self._take, self._take.hp[1 - side], self._take.cast[side].moves
        self.approach(side, min(blows, key=take.cast[side].reach))
        for blow in blows[:-1]:
            take.do({side: blow})
            take.wait(moves[blow].cancel_frame)
        take.do({side: blows[-1]})
        take.wait_for(side)
        take.slips += hp - take.hp[1 - side] < sum(moves[blow].damage for blow in blows)

    def trade(self, p1_blow: Action, p2_blow: Action) -> None:
        take, hp = self._take, self._take.hp
        reach = min(take.cast[P1].reach(p1_blow), take.cast[P2].reach(p2_blow))
        take.close_in(self._more_cornered(), round(reach * self._random.uniform(0.3, 0.8)))
        take.wait_for(P1, P2)
        (quick_startup, quick, quick_blow), (slow_startup, slow, slow_blow) = sorted(
            (take.cast[side].moves[blow].startup, side, blow) for side, blow in enumerate((p1_blow, p2_blow))
        )
        if quick_startup == slow_startup:
            take.do({slow: slow_blow, quick: quick_blow})
        else:  # The slower one starts first, so that both land together.
            take.do({slow: slow_blow})
            take.wait(slow_startup - quick_startup - 1)
            take.do({quick: quick_blow})
        take.wait_for(P1, P2)
        take.slips += take.hp[P1] == hp[P1] or take.hp[P2] == hp[P2]

    def strike_guard(self, side: int, blows: list[Action]) -> None:
        take, cast = self._take, self._take.cast[side]
        for index, blow in enumerate(blows):
            take.stances[1 - side] = cast.guard_against(blow)
            if not index:
                self.approach(side, blow)
            take.do({side: blow})
            move = cast.moves[blow]
            take.wait(min(max(move.cancel_frame, move.startup + move.active), move.length))
        take.wait_for(side)

    def miss(self, swings: dict[int, Action]) -> None:
        """They fall just short. It returns as they start, so that they can be punished."""
        take = self._take
        reach = max((take.cast[side].reach(swing) for side, swing in swings.items()), default=0)
        take.wait_for(P1, P2)
        if take.gap() <= reach + _CLEARANCE // 2:
            self.step_back()
        # A dash slides on, so it has to stop well short.
        gap = reach + self._random.randint(_CLEARANCE, 4 * _CLEARANCE)
        take.close_in(min(swings, key=take.room_behind, default=P1), gap)
        take.wait(self._random.randint(0, 8))
        take.do(swings)

    def dodge(self, side: int, swing: Action) -> None:
        """The other steps or jumps out of the way."""
        take = self._take
        take.close_in(side, take.cast[side].reach(swing) + self._random.randint(0, 2 * _CLEARANCE))
        take.wait_for(P1, P2)
        take.do({1 - side: self._random.choice(_DODGES)})
        take.wait(self._random.randint(0, 8))
        take.do({side: swing})
        take.wait_for(P1, P2)

    def jump_in(self, side: int) -> None:
        take, kick = self._take, self._random.choice(_AIR_ATTACKS)
        damage = take.cast[side].moves[kick].damage
        take.wait_for(P1, P2)
        if take.gap() < 100:
            self.step_back()
        take.close_in(side, self._random.randint(120, 220))
        take.stances[1 - side] = Action.STAND if damage <= self._allowed[1 - side] else Action.STAND_GUARD
        take.do({side: Action.FOR_JUMP})
        take.wait(self._random.randint(20, 32))
        if damage <= take.hp[1 - side] - _SPARE_HP:
            take.do({side: kick})
        take.wait_for(side)

    def earn_throw(self, side: int) -> None:
        """Most throws cost a little energy, which a fighter gets by guarding a blow."""
        take, stances = self._take, list(self._take.stances)
        for _ in range(2):
            if take.energy(side) + take.cast[side].moves[Action.THROW_A].start_energy < 0:
                self.strike_guard(1 - side, self.feints(1 - side, is_jab))
        take.stances = stances

    def approach(self, side: int, blow: Action) -> None:
        self._take.close_in(side, round(self._take.cast[side].reach(blow) * self._random.uniform(0.4, 0.9)))

    def step_back(self) -> None:
        side = 1 - self._more_cornered()
        self._take.do({side: Action.BACK_STEP})
        self._take.wait_for(side)

    def leave_corner(self) -> None:
        side = self._more_cornered()
        if self._take.room_behind(side) < _CORNER:
            self._take.wait_for(P1, P2)
            self.step_back()
            self._take.close_in(side, 60)

    def _more_cornered(self) -> int:
        return min((P1, P2), key=self._take.room_behind)

    def _pick(self, side: int, kind: Kind, damage: int, hits: int) -> list[Action]:
        energy = self._take.energy(side) - (0 if kind is is_throw else _SAVED_ENERGY)
        return self._take.cast[side].pick(kind, damage, max(energy, 0), hits)
