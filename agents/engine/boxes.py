"""Where bodies and attacks are on the stage."""

from typing import NamedTuple

from agents.compiling import inlined
from agents.engine.constants import FLOOR
from agents.engine.state import Attack, Character, Fighter, StoredBox


class Box(NamedTuple):
    left: int
    right: int
    top: int
    bottom: int


@inlined
def half(number: int) -> int:
    """Rounded toward zero, as Java divides."""
    return (number + (number < 0)) >> 1


@inlined
def sign(number: float) -> int:
    return (1 if number > 0 else 0) - (1 if number < 0 else 0)


@inlined
def facing(fighter: Fighter) -> int:
    return 1 if fighter.front else -1


@inlined
def placed(box: StoredBox, fighter: Fighter, character: Character) -> Box:
    left = box.left if fighter.front else character.width - box.right
    right = box.right if fighter.front else character.width - box.left
    return Box(fighter.x + left, fighter.x + right, fighter.y + box.top, fighter.y + box.bottom)


@inlined
def body(fighter: Fighter, character: Character) -> Box:
    """Never stored: it changes with the action, position or facing, also in the middle of a frame."""
    return placed(character.moves[fighter.action].body, fighter, character)


@inlined
def centre(fighter: Fighter, character: Character) -> int:
    box = body(fighter, character)
    return half(box.left + box.right)


@inlined
def is_grounded(fighter: Fighter, character: Character) -> bool:
    return body(fighter, character).bottom >= FLOOR


@inlined
def overlap(one: Box | StoredBox, other: Box) -> bool:
    """Touching edges count."""
    across = one.left <= other.right and other.left <= one.right
    return across and one.top <= other.bottom and other.top <= one.bottom


@inlined
def place_attack(attack: Attack, owner: Fighter, character: Character) -> None:
    box = attack.box
    box.left, box.right, box.top, box.bottom = placed(character.moves[attack.source].attack, owner, character)
