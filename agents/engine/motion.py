"""Moving one fighter through one frame."""

from agents.compiling import inlined
from agents.engine.actions import enter
from agents.engine.attacks import launch_due_attack
from agents.engine.boxes import body, centre, facing, is_grounded, sign
from agents.engine.constants import FLOOR, MAX_ENERGY, Action, State
from agents.engine.state import Character, Fight, Fighter, Matchup, character_on, fighter_on


@inlined
def move_fighter(fight: Fight, matchup: Matchup, side: int) -> None:
    fighter, character = fighter_on(fight, side), character_on(matchup, side)
    fighter.x += fighter.vx
    fighter.y += fighter.vy
    fighter.energy = min(fighter.energy, MAX_ENERGY)
    if is_grounded(fighter, character):
        fighter.vx -= sign(fighter.vx)
        _stand_on_floor(fighter, character, matchup.rules_7_1)
    else:
        at_ceiling = body(fighter, character).top <= 0
        fighter.vy = 1 if at_ceiling else fighter.vy + 1
    fighter.remaining -= 1
    if fighter.remaining <= 0:
        enter(fighter, character, _action_after_time_out(fighter, character))
    launch_due_attack(fight, fighter, character)
    if fighter.control:
        _turn_toward(fighter, character, centre(fighter_on(fight, 1 - side), character_on(matchup, 1 - side)))


@inlined
def _stand_on_floor(fighter: Fighter, character: Character, rules_7_1: bool) -> None:
    if rules_7_1 and fighter.state == State.AIR:
        # 7.1 consults the LANDING row's flag instead of the current row's.
        lands = character.moves[Action.LANDING.value].landing
        enter(fighter, character, Action.LANDING if lands else Action.STAND)
    elif character.moves[fighter.action].landing:
        enter(fighter, character, Action.LANDING)
    fighter.vy = 0
    fighter.y = FLOOR - character.moves[fighter.action].body.bottom


@inlined
def _action_after_time_out(fighter: Fighter, character: Character) -> Action:
    if fighter.action == Action.CHANGE_DOWN:
        return Action.DOWN
    if fighter.action == Action.DOWN:
        return Action.RISE
    if fighter.state == State.AIR or not is_grounded(fighter, character):
        return Action.AIR
    return Action.CROUCH if fighter.state == State.CROUCH else Action.STAND


@inlined
def _turn_toward(fighter: Fighter, character: Character, other_centre: int) -> None:
    if fighter.front != (centre(fighter, character) < other_centre):
        fighter.x += facing(fighter) * (2 * character.pivot - character.width)  # keeps the body in place
        fighter.front = not fighter.front
