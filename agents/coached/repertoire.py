"""A character's attacks on the ground, and which of them it likes."""

from collections.abc import Callable
from random import Random

from agents.engine.constants import Action, AttackType
from agents.engine.state import Character, Move, is_projectile
from agents.players.natural.style import Style
from agents.records import as_plain
from agents.ultimates import GROUND_ATTACKS

Kind = Callable[[Move], bool]

_SHOT_FRAMES = 15  # of flight: a shot from further off keeps the audience waiting
_QUICK = 31  # frames


def is_throw(move: Move) -> bool:
    return move.type == AttackType.THROW


def is_strike(move: Move) -> bool:
    return not is_throw(move)


def is_stopped_by_guard(move: Move) -> bool:
    return is_strike(move) and not move.guard_damage


def is_jab(move: Move) -> bool:
    return is_stopped_by_guard(move) and move.length <= _QUICK and not is_projectile(move)


class Repertoire:
    def __init__(self, character: Character, style: Style, random: Random) -> None:
        self.character, self._random = as_plain(character), random
        self.moves = self.character.moves
        habits = [*style.near.items(), *style.middle.items(), *style.far.items()]
        self._liking = {
            action: 3 + sum(weight for habit, weight in habits if action in habit)
            for action in GROUND_ATTACKS
            if action != Action.STAND_D_DF_FC and self.moves[action].damage > 0
        }

    def reach(self, action: Action) -> int:
        """Roughly the widest gap between the bodies that the attack crosses."""
        move = self.moves[action]
        lunge = sum(range(move.speed_x, 0, -1)[: move.startup])
        flight = move.shot_speed_x * min(move.active, _SHOT_FRAMES) if is_projectile(move) else 0
        return move.attack.right - self.moves[Action.STAND].body.right + lunge + flight

    def guard_against(self, action: int) -> Action:
        return Action.CROUCH_GUARD if self.moves[action].type == AttackType.LOW else Action.STAND_GUARD

    def pick(self, kind: Kind, damage: int, energy: int, hits: int, *, by_taste: bool = True) -> list[Action]:
        """Up to `hits` attacks that cancel into each other, within this damage and energy. Maybe none."""
        combo: list[Action] = []
        while len(combo) < hits:
            fitting = [
                action
                for action in self._liking
                if kind(move := self.moves[action])
                and move.damage <= damage
                and -move.start_energy <= energy
                and (not combo or move.level <= self.moves[combo[-1]].cancel_level)
            ]
            if not fitting:
                break
            weights = [
                (self._liking[each] if by_taste else self.moves[each].damage ** 2)
                * self._fit(each, is_last=len(combo) == hits - 1)
                for each in fitting
            ]
            combo += self._random.choices(fitting, weights)
            damage -= self.moves[combo[-1]].damage
            energy += self.moves[combo[-1]].start_energy
        return combo

    def _fit(self, action: Action, *, is_last: bool) -> float:
        """A combo opens with what can soon be cancelled, and ends with something heavy."""
        move = self.moves[action]
        if is_last:
            return move.damage
        return (move.cancel_level / max(move.cancel_frame, 1)) ** 2 if move.cancel_level > 0 else 1e-4
