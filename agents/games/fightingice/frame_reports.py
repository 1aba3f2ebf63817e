"""A frame as a real game reports it, and the engine's `Fight` rebuilt from that.

FightingICE 7's messages are given the same field names, so they serve as these tuples do.
"""

from collections.abc import Sequence
from operator import attrgetter, eq
from typing import Any, NamedTuple

from agents.engine.boxes import Box
from agents.engine.constants import MAX_PROJECTILES, Action, State
from agents.engine.state import Character, Fight, Matchup
from common.errors import GameLostError
from common.model import P1, P2


class AttackReport(NamedTuple):
    is_absent: bool
    of_p1: bool
    age: int
    box: Box
    vx: int
    vy: int
    # The game does not name the attack's row, but copies these from it.
    attack: Box
    shot_speed_x: int
    shot_speed_y: int
    startup: int
    active: int
    damage: int
    guard_damage: int
    impact_x: int
    impact_y: int
    guard_stun: int
    type: int
    start_energy: int
    hit_energy: int
    guard_energy: int
    give_energy: int
    knock_down: bool


class FighterReport(NamedTuple):
    hp: int
    energy: int
    left: int  # of the body
    top: int
    vx: int
    vy: int
    remaining: int
    hit_count: int
    last_hit_frame: int
    action: int
    state: int
    front: bool
    control: bool
    hit_confirm: bool
    attack: AttackReport


class FrameReport(NamedTuple):
    frame: int
    round: int
    fighters: Sequence[FighterReport]
    projectiles: Sequence[AttackReport]


_edges = attrgetter(*Box._fields)
_row_numbers = attrgetter(
    *(f"attack.{edge}" for edge in Box._fields),
    *AttackReport._fields[AttackReport._fields.index("shot_speed_x") :],
)
_NO_ATTACK = (0, 0, 0, (0, 0, 0, 0), 0, 0)


class Rebuilder:
    """Serves one round. Records are written as whole tuples, because each field costs microseconds."""

    def __init__(self, matchup: Matchup) -> None:
        self._sheets = (_Sheet(matchup.p1), _Sheet(matchup.p2))
        self._sources: dict[tuple[int, int], int] = {}  # by owner and frame of birth

    def rebuild(self, report: FrameReport, fight: Any) -> Fight:
        """Overwrite `fight`, and return it."""
        if len(report.fighters) != 2 or not all(map(_is_known, report.fighters)):
            raise GameLostError(
                "The game sent a frame without two fighters that crowdfight knows. "
                "Start FightingICE 4.5, 7.0 or 7.1, without --blind-player."
            )
        shots = report.projectiles[:MAX_PROJECTILES]
        fight["frame"] = report.frame
        fight["p1"], fight["p2"] = self._fighter(report, P1), self._fighter(report, P2)
        fight["projectile_count"] = len(shots)
        if shots:
            fight["projectiles"][: len(shots)] = [
                self._attack(report, shot, P1 if shot.of_p1 else P2) for shot in shots
            ]
        rebuilt: Fight = fight
        return rebuilt

    def _fighter(self, report: FrameReport, side: int) -> tuple[object, ...]:
        fighter, sheet = report.fighters[side], self._sheets[side]
        left, right, top, _ = sheet.bodies[fighter.action]
        attacking = not fighter.attack.is_absent
        return (
            fighter.hp,
            fighter.energy,
            fighter.left - (left if fighter.front else sheet.width - right),
            fighter.top - top,
            fighter.vx,
            fighter.vy,
            fighter.remaining,
            fighter.hit_count,
            fighter.last_hit_frame,
            side,
            fighter.action,
            fighter.state,
            fighter.front,
            fighter.control,
            fighter.hit_confirm,
            attacking,
            self._attack(report, fighter.attack, side) if attacking else _NO_ATTACK,
        )

    def _attack(self, report: FrameReport, attack: AttackReport, owner: int) -> tuple[object, ...]:
        birth = (owner, report.frame - attack.age)
        if birth not in self._sources:
            self._sources[birth] = self._sheets[owner].source_of(attack, report.fighters[owner].action)
        return owner, self._sources[birth], attack.age, _edges(attack.box), attack.vx, attack.vy


class _Sheet:
    """A character's numbers as plain Python."""

    def __init__(self, character: Character) -> None:
        self.width = int(character.width)
        self.bodies = [tuple(map(int, _edges(move.body))) for move in character.moves]
        self._rows = [tuple(map(int, _row_numbers(move))) for move in character.moves]

    def source_of(self, attack: AttackReport, action: int) -> int:
        """Rows can be alike, but an attack is born of the current action. Failing that, the nearest row."""
        numbers = _row_numbers(attack)
        if numbers == self._rows[action]:
            return action
        return max(range(len(Action)), key=lambda row: sum(map(eq, numbers, self._rows[row])))


def _is_known(fighter: FighterReport) -> bool:
    return 0 <= fighter.action < len(Action) and 0 <= fighter.state < len(State)
