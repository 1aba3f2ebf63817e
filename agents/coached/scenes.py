"""The choreography: a second or two in which one call meets another."""

from random import Random

from agents.coached.take import Take
from agents.engine.constants import Action, AttackType
from common.coaching import Move
from common.model import P1, P2, Pair

_FEINT_DAMAGE = 22  # the most that a harmless combo could deal
_SPARE_HP = 10  # is left even if a feint lands, as it may when a real game skips a frame
_CORNER = 150  # pixels
_CLEARANCE = 20  # pixels by which a miss falls short


class Scene:
    """`allowed` is the HP that each side may lose in it."""

    def __init__(self, take: Take, allowed: Pair[int], random: Random) -> None:
        self._take, self._allowed, self._random = take, allowed, random

    def play(self, lead: int, moves: Pair[Move | None]) -> None:
        """`lead` gets the better of it."""
        take, other = self._take, 1 - lead
        take.stances = [Action.STAND_GUARD if move == "block" else Action.STAND for move in moves]
        match moves[lead], moves[other]:
            case "block", "block":
                self._shuffle(lead)
            case "attack", "attack":
                self._trade(throws=False)
            case "throw", "throw":
                self._trade(throws=True)
            case "block", _:
                self._parry(lead, is_attacked=moves[other] == "attack")
            case "throw", _:
                self._throw(lead)
            case _, "throw":
                self._interrupt(lead)
            case _:
                if not self._hit(lead):
                    self._miss(lead, throws=False)

    def unleash(self, side: int, ultimate: Action) -> None:
        self._land(side, [ultimate])

    def _parry(self, blocker: int, *, is_attacked: bool) -> None:
        take, attacker = self._take, 1 - blocker
        if not self._allowed[attacker]:
            self._leave_corner()
        if is_attacked:
            self._strike_guard(attacker)
        else:
            take.wait(50)
        take.wait_for(blocker)
        self._hit(blocker)

    def _throw(self, thrower: int) -> None:
        take = self._take
        if throw := self._pick(thrower, throws=True):
            self._land(thrower, throw)
        elif self._feint(thrower, throws=True) or take.stances[1 - thrower] != Action.STAND_GUARD:
            self._miss(thrower, throws=True)
        else:  # Most throws cost energy, which a guarded blow earns.
            self._strike_guard(thrower)

    def _interrupt(self, attacker: int) -> None:
        take, thrower = self._take, 1 - attacker
        blows = self._pick(attacker, hits=self._random.randint(1, 2))
        if not blows:
            self._leave_corner()
        for reach in self._feint(thrower, throws=True):
            self._keep_off(thrower, take.cast[thrower].reach(reach))
            take.do({thrower: reach})
            take.wait(max(take.cast[thrower].moves[reach].startup, 10))
        if blows:
            self._land(attacker, blows)
        else:
            self._miss(attacker, throws=False)

    def _trade(self, *, throws: bool) -> None:
        take = self._take
        p1, p2 = (self._pick(side, throws=throws) for side in (P1, P2))
        if not (p1 and p2):
            self._miss(P1, P2, throws=throws)
            return
        hp = take.hp
        take.close_in(self._more_cornered(), min(take.cast[P1].reach(p1[0]), take.cast[P2].reach(p2[0])) // 2)
        take.wait_for(P1, P2)
        # The slower one starts first, so that both land together.
        (quick_startup, quick, quick_move), (slow_startup, slow, slow_move) = sorted(
            (take.cast[side].moves[action].startup, side, action) for side, action in enumerate(p1 + p2)
        )
        if quick_startup == slow_startup:
            take.do({slow: slow_move, quick: quick_move})
        else:
            take.do({slow: slow_move})
            take.wait(slow_startup - quick_startup - 1)
            take.do({quick: quick_move})
        take.wait_for(P1, P2)
        take.slips += take.hp[P1] == hp[P1] or take.hp[P2] == hp[P2]

    def _shuffle(self, side: int) -> None:
        take = self._take
        take.wait(self._random.randint(20, 40))
        if take.gap() < 80:
            take.do({1 - self._more_cornered(): Action.BACK_STEP})
        else:
            take.close_in(side, self._random.randint(30, 70))
        take.stances[side] = self._random.choice((Action.STAND_GUARD, Action.CROUCH_GUARD))
        take.wait(30)

    def _hit(self, side: int) -> bool:
        if blows := self._pick(side, hits=self._random.randint(1, 3)):
            self._take.stances[side] = Action.STAND
            self._land(side, blows)
        return bool(blows)

    def _land(self, side: int, blows: list[Action]) -> None:
        take, hp = self._take, self._take.hp[1 - side]
        take.close_in(side, take.cast[side].reach(blows[0]) * 3 // 4)
        for blow in blows:
            take.do({side: blow})
            take.wait(take.cast[side].moves[blow].cancel_frame)
        take.wait_for(side)
        take.slips += hp - take.hp[1 - side] < sum(take.cast[side].moves[blow].damage for blow in blows)

    def _strike_guard(self, side: int) -> None:
        take, blows = self._take, self._feint(side, hits=self._random.randint(2, 3))
        for blow in blows:
            move = take.cast[side].moves[blow]
            if blow is blows[0]:
                take.close_in(side, take.cast[side].reach(blow) * 2 // 3)
                take.wait_for(P1, P2)
            take.stances[1 - side] = (
                Action.CROUCH_GUARD if move.type == AttackType.LOW else Action.STAND_GUARD
            )
            take.do({side: blow})
            take.wait(max(move.cancel_frame, move.startup + move.active))

    def _miss(self, *sides: int, throws: bool) -> None:
        take = self._take
        self._leave_corner()
        swings = {side: swing for side in sides for swing in self._feint(side, throws=throws)}
        reaches = [take.cast[side].reach(swing) for side, swing in swings.items()]
        self._keep_off(self._random.choice(sides), max(reaches, default=0))
        take.do(swings)
        take.wait_for(*sides)

    def _keep_off(self, side: int, reach: int) -> None:
        """The side walks up to just beyond `reach`."""
        take = self._take
        take.wait_for(P1, P2)
        if take.gap() <= reach:
            take.do({1 - self._more_cornered(): Action.BACK_STEP})
            take.wait_for(P1, P2)
        take.close_in(side, reach + 2 * _CLEARANCE)

    def _leave_corner(self) -> None:
        take, side = self._take, self._more_cornered()
        if take.room_behind(side) < _CORNER:
            take.wait_for(P1, P2)
            take.do({side: Action.DASH, 1 - side: Action.BACK_STEP})
            take.close_in(side, 60)

    def _more_cornered(self) -> int:
        return min((P1, P2), key=self._take.room_behind)

    def _pick(self, side: int, *, throws: bool = False, hits: int = 1) -> list[Action]:
        take = self._take
        return take.cast[side].pick(self._allowed[1 - side], take.energy(side), throws=throws, hits=hits)

    def _feint(self, side: int, *, throws: bool = False, hits: int = 1) -> list[Action]:
        """Attacks that are not meant to hurt."""
        take = self._take
        damage = min(_FEINT_DAMAGE, take.hp[1 - side] - _SPARE_HP)
        return take.cast[side].pick(damage, take.energy(side), throws=throws, hits=hits)
