"""The data of a fight: what the characters can do (`Matchup`), and where they are now (`Fight`)."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.constants import MAX_PROJECTILES, START_X, START_Y, Action
from agents.records import Byte, Record
from common.model import P1


class StoredBox(Record):
    left: int
    right: int
    top: int
    bottom: int


class Move(Record):
    """One row of Motion.csv, column for column."""

    length: int
    speed_x: int
    speed_y: int
    body: StoredBox
    state: Byte
    attack: StoredBox
    shot_speed_x: int
    shot_speed_y: int
    startup: int
    active: int
    damage: int
    guard_damage: int
    start_energy: int
    hit_energy: int
    guard_energy: int
    give_energy: int
    impact_x: int
    impact_y: int
    guard_stun: int
    type: Byte
    knock_down: bool
    cancel_frame: int
    cancel_level: int
    level: int
    control: bool
    landing: bool


class Character(Record):
    width: int
    height: int
    pivot: int
    p1_offset: int
    p2_offset: int
    moves: Annotated[list[Move], len(Action)]


class Matchup(Record):
    """All that stays fixed during a round."""

    p1: Character
    p2: Character
    rules_7_1: bool  # 4.5 and 7.0 share the older rules
    start_hps: Annotated[list[int], 2]  # both 0 in time mode, which has no knock-out
    round_frames: int


class Attack(Record):
    """A melee attack or a projectile. It keeps its row's numbers whatever its owner does next."""

    owner: Byte
    source: Byte
    age: int
    box: StoredBox
    vx: int
    vy: int


class Fighter(Record):
    hp: int
    energy: int
    x: int  # the sprite's top-left corner
    y: int
    vx: int
    vy: int
    remaining: int
    hit_count: int  # of the combo that this fighter is dealing
    last_hit_frame: int
    side: Byte
    action: Byte
    state: Byte
    front: bool  # facing right
    control: bool
    hit_confirm: bool
    attacking: bool  # whether `attack` holds anything
    attack: Attack


class Fight(Record):
    """The state after `frame`. It holds no keys, so it is exactly what a player may be shown."""

    frame: int
    p1: Fighter
    p2: Fighter
    projectile_count: int
    projectiles: Annotated[list[Attack], MAX_PROJECTILES]  # oldest first


def new_fight(matchup: Matchup) -> Fight:
    fight = Fight.zeros()
    fight.frame = -1
    offsets = (matchup.p1.p1_offset, matchup.p2.p2_offset)
    for side, fighter in enumerate((fight.p1, fight.p2)):
        fighter.side = side
        fighter.hp = matchup.start_hps[side]
        fighter.x = START_X[side] + offsets[side]
        fighter.y = START_Y
        fighter.front = side == P1
        fighter.remaining = 1
    return fight


@inlined
def copy_fight(source: Fight, target: Fight) -> None:
    target.frame = source.frame
    target.p1 = source.p1
    target.p2 = source.p2
    target.projectile_count = source.projectile_count
    for index in range(source.projectile_count):
        target.projectiles[index] = source.projectiles[index]


@inlined
def fighter_on(fight: Fight, side: int) -> Fighter:
    return fight.p1 if side == P1 else fight.p2


@inlined
def character_on(matchup: Matchup, side: int) -> Character:
    return matchup.p1 if side == P1 else matchup.p2


@inlined
def is_projectile(move: Move) -> bool:
    return move.shot_speed_x + move.shot_speed_y != 0


@inlined
def is_hp_mode(matchup: Matchup) -> bool:
    return matchup.start_hps[P1] > 0


@inlined
def is_over(fight: Fight, matchup: Matchup) -> bool:
    knocked_out = is_hp_mode(matchup) and (fight.p1.hp <= 0 or fight.p2.hp <= 0)
    return knocked_out or fight.frame >= matchup.round_frames - 1
