"""The ultimates that the audience calls for in one round: their energy, and what each came to."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from agents.engine.commands import TYPABLE
from agents.engine.constants import FRAMES_PER_SECOND, MAX_ENERGY, Action
from agents.engine.state import Character, Fight, Matchup, character_on, fighter_on
from agents.records import as_plain
from common.model import UltimateOutcome

_LAPSES_AFTER = 10 * FRAMES_PER_SECOND  # a person may never throw theirs
GROUND_ATTACKS = sorted(each for each in TYPABLE if each >= Action.THROW_A and "AIR" not in each.name)


@dataclass
class _Call:
    frame: int
    move: Action
    action: int  # the fighter's, in the last frame that was shown
    other_hp: int
    is_chosen: bool
    has_begun: bool = False
    is_launched: bool = False


class Ultimates:
    """`fill_energy` raises a side's energy to an amount. Without it, a fighter uses what it can afford."""

    def __init__(self, matchup: Matchup, fill_energy: Callable[[int, int], None] | None) -> None:
        self._matchup, self._fill_energy = as_plain(matchup), fill_energy
        self._asked: dict[int, Action | None] = {}
        self._calls: dict[int, _Call] = {}
        self._blows: list[tuple[int, int, int]] = []  # frame, side and damage

    def call(self, side: int, move: Action | None = None) -> None:
        """Whoever chooses the `move` also sees to its energy."""
        self._asked[side] = move

    def is_called(self, side: int) -> bool:
        """From the call until the attack has landed or missed."""
        return side in self._calls

    def move_to_throw(self, side: int) -> Action | None:
        call = self._calls.get(side)
        return call.move if call and not call.has_begun else None

    def added_lead(self, side: int, frame: int) -> int:
        """What ultimates had added to this side's lead by `frame`."""
        return sum(damage if by == side else -damage for at, by, damage in self._blows if at <= frame)

    def follow(self, shown: Fight) -> list[UltimateOutcome]:
        """Call this with every frame that the game shows."""
        outcomes = [self._follow(side, call, shown) for side, call in list(self._calls.items())]
        for side in sorted(self._asked.keys() - self._calls.keys()):
            self._open(side, shown)
        self._asked.clear()
        return [outcome for outcome in outcomes if outcome]

    def _open(self, side: int, shown: Fight) -> None:
        me, other, chosen = fighter_on(shown, side), fighter_on(shown, 1 - side), self._asked[side]
        move = chosen or self._affordable_move(side, me.energy)
        self._calls[side] = _Call(int(shown.frame), move, me.action, other.hp, is_chosen=bool(chosen))

    def _affordable_move(self, side: int, energy: int) -> Action:
        """Gives the energy for it, where the game allows that."""
        character = character_on(self._matchup, side)
        move = strongest_move(character, MAX_ENERGY if self._fill_energy else energy)
        if self._fill_energy:
            self._fill_energy(side, -character.moves[move].start_energy)
        return move

    def _follow(self, side: int, call: _Call, shown: Fight) -> UltimateOutcome | None:
        me, other_hp = fighter_on(shown, side), fighter_on(shown, 1 - side).hp
        character = character_on(self._matchup, side)
        call.has_begun |= me.action == call.move != call.action
        damage, call.action, call.other_hp = int(call.other_hp - other_hp), me.action, other_hp
        if not call.has_begun:
            if shown.frame - call.frame < _LAPSES_AFTER:
                # Another move may have spent the energy, or a blow ended the ultimate in its first frame.
                call.move = call.move if call.is_chosen else self._affordable_move(side, me.energy)
                return None
        elif _is_live(call.move, shown, side):
            call.is_launched = True
            return None
        elif not call.is_launched and me.action == call.move:  # still winding up
            return None
        damage = damage if call.is_launched else 0
        del self._calls[side]
        self._blows.append((int(shown.frame), side, damage))
        return UltimateOutcome(side, damage, landed=damage >= max(character.moves[call.move].damage, 1))


def strongest_move(character: Character, energy: int, most_damage: float = inf) -> Action:
    """Of those on the ground. With enough energy that is the ultimate, in any usual character."""
    affordable = (each for each in GROUND_ATTACKS if energy + character.moves[each].start_energy >= 0)
    allowed = (each for each in affordable if character.moves[each].damage <= most_damage)
    return max(allowed, key=lambda each: character.moves[each].damage, default=Action.STAND_A)


def _is_live(move: Action, fight: Fight, side: int) -> bool:
    me = fighter_on(fight, side)
    attacks = [*fight.projectiles[: fight.projectile_count], *([me.attack] if me.attacking else [])]
    return any(attack.owner == side and attack.source == move for attack in attacks)
