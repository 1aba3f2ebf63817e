"""Starting an action."""

from agents.compiling import inlined
from agents.engine.boxes import facing
from agents.engine.state import Character, Fighter


@inlined
def can_afford(fighter: Fighter, character: Character, action: int) -> bool:
    return fighter.energy + character.moves[action].start_energy >= 0


@inlined
def can_cancel_into(fighter: Fighter, character: Character, action: int) -> bool:
    current = character.moves[fighter.action]
    return (
        fighter.hit_confirm
        and current.length - fighter.remaining >= current.cancel_frame
        and current.cancel_level >= character.moves[action].level
    )


@inlined
def request_action(fighter: Fighter, character: Character, action: int) -> bool:
    """Start the action if it is allowed. A refused request is forgotten: nothing is buffered."""
    allowed = fighter.control or can_cancel_into(fighter, character, action)
    if allowed and can_afford(fighter, character, action):
        enter(fighter, character, action)
        return True
    return False


@inlined
def enter(fighter: Fighter, character: Character, action: int) -> None:
    """A clean entry: a change of action also ends the fighter's melee attack."""
    if action != fighter.action:
        fighter.attacking = False
    force(fighter, character, action)


@inlined
def force(fighter: Fighter, character: Character, action: int) -> None:
    """A forced entry. Entering the current action renews its speed, but not its countdown."""
    is_change = action != fighter.action
    fighter.action = action
    move = character.moves[fighter.action]
    if is_change:
        fighter.remaining = move.length
        fighter.hit_confirm = False
        fighter.energy += move.start_energy
    fighter.state = move.state
    fighter.control = move.control
    if move.speed_x != 0:
        fighter.vx = facing(fighter) * move.speed_x
    fighter.vy += move.speed_y
