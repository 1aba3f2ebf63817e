"""A character's attacks on the ground, and which of them it likes."""

from random import Random

from agents.engine.constants import Action, AttackType
from agents.engine.state import Character, is_projectile
from agents.players.natural.style import Style
from agents.records import as_plain
from agents.ultimates import GROUND_ATTACKS

_SHOT_FRAMES = 15  # of flight: a shot from further off keeps the audience waiting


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

    def pick(self, damage: int, energy: int, *, throws: bool = False, hits: int = 1) -> list[Action]:
        """Up to `hits` attacks that cancel into each other, within this damage and energy. There may be none."""
        combo: list[Action] = []
        while len(combo) < hits:
            fitting = [
                action
                for action in self._liking
                if (move := self.moves[action]).damage <= damage
                and -move.start_energy <= energy
                and (move.type == AttackType.THROW) == throws
                and (not combo or move.level <= self.moves[combo[-1]].cancel_level)
            ]
            if not fitting:
                break
            weights = [self._weight(each, is_last=len(combo) == hits - 1) for each in fitting]
            combo += self._random.choices(fitting, weights)
            damage -= self.moves[combo[-1]].damage
            energy += self.moves[combo[-1]].start_energy
        return combo

    def _weight(self, action: Action, *, is_last: bool) -> float:
        """A combo opens with what can be cancelled, and ends with something heavy."""
        move = self.moves[action]
        return self._liking[action] * (move.damage**2 if is_last else max(move.cancel_level, 0.1))
