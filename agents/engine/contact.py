"""Attacks meeting bodies: guards, throws, hits and combos."""

from agents.compiling import inlined
from agents.engine.actions import force
from agents.engine.attacks import remove_projectile
from agents.engine.boxes import body, centre, half, overlap
from agents.engine.constants import COMBO_GAP, LEFT_CORNER, RIGHT_CORNER, Action, AttackType, State
from agents.engine.state import (
    Attack,
    Character,
    Fight,
    Fighter,
    Matchup,
    Move,
    character_on,
    fighter_on,
    is_projectile,
)


@inlined
def make_contact(fight: Fight, matchup: Matchup) -> None:
    p1, p2 = fight.p1, fight.p2
    _land_projectiles(fight, matchup)
    # A forced entry leaves the attack alone, so P2's still counts after P2 is hit: trades happen.
    p1_touched = p1.attacking and _touches(p1.attack, p2, matchup.p2)
    if p1_touched:
        _resolve(p1.attack, fight, matchup)
    p2_touched = p2.attacking and _touches(p2.attack, p1, matchup.p1)
    if p2_touched:
        _resolve(p2.attack, fight, matchup)
    _keep_combo(p1, p1_touched, fight.frame, matchup.rules_7_1)
    _keep_combo(p2, p2_touched, fight.frame, matchup.rules_7_1)


@inlined
def _land_projectiles(fight: Fight, matchup: Matchup) -> None:
    index = 0
    while index < fight.projectile_count:
        projectile = fight.projectiles[index]
        target = 1 - projectile.owner
        if _touches(projectile, fighter_on(fight, target), character_on(matchup, target)):
            _resolve(projectile, fight, matchup)
            remove_projectile(fight, index)
        else:
            index += 1


@inlined
def _touches(attack: Attack, defender: Fighter, character: Character) -> bool:
    return overlap(attack.box, body(defender, character)) and defender.state != State.DOWN


@inlined
def _keep_combo(fighter: Fighter, touched: bool, frame: int, rules_7_1: bool) -> None:
    if touched:
        fighter.hit_confirm = True
        fighter.attacking = False
    if fighter.hit_count != 0:
        interrupted = rules_7_1 and (fighter.state == State.DOWN or fighter.remaining <= 0)
        if interrupted or frame - fighter.last_hit_frame > COMBO_GAP:
            fighter.hit_count = 0


@inlined
def _resolve(attack: Attack, fight: Fight, matchup: Matchup) -> None:
    attacker, attacker_character = fighter_on(fight, attack.owner), character_on(matchup, attack.owner)
    defender, character = fighter_on(fight, 1 - attack.owner), character_on(matchup, 1 - attack.owner)
    move = attacker_character.moves[attack.source]
    direction = 1 if centre(attacker, attacker_character) <= centre(defender, character) else -1

    attacker.hit_count += 1
    attacker.last_hit_frame = fight.frame
    bonus = 0 if attacker.hit_count < 4 else 20 // attacker.hit_count

    guard = _guard_stun(defender.action, move.type)
    if guard != Action.NEUTRAL:
        _exchange(attacker, defender, move.guard_damage + bonus, move.guard_energy, move.give_energy)
        force(defender, character, guard)
        defender.vx = half(direction * move.impact_x)
        defender.remaining = move.guard_stun
    elif move.type != AttackType.THROW:
        _exchange(attacker, defender, move.damage + bonus, move.hit_energy, move.give_energy)
        _knock_back(attacker, defender, move, direction, matchup.rules_7_1)
        _stun(defender, character, move)
    elif defender.state != State.AIR:
        _exchange(attacker, defender, move.damage + bonus, move.hit_energy, move.give_energy)
        force(defender, character, Action.THROW_SUFFER)
        if attacker.action != Action.THROW_SUFFER:
            force(attacker, attacker_character, Action.THROW_HIT)


@inlined
def _guard_stun(action: int, attack_type: int) -> int:
    """The action that a successful guard forces, or NEUTRAL if the attack gets through."""
    if action == Action.STAND_GUARD or action == Action.AIR_GUARD:
        if attack_type == AttackType.HIGH or attack_type == AttackType.MIDDLE:
            return Action.STAND_GUARD_RECOV.value
    elif action == Action.CROUCH_GUARD:
        if attack_type == AttackType.HIGH or attack_type == AttackType.LOW:
            return Action.CROUCH_GUARD_RECOV.value
    elif Action.STAND_GUARD_RECOV <= action <= Action.AIR_GUARD_RECOV:
        return action
    return Action.NEUTRAL.value


@inlined
def _exchange(attacker: Fighter, defender: Fighter, damage: int, gained: int, given: int) -> None:
    defender.hp -= damage
    defender.energy += given
    attacker.energy += gained


@inlined
def _knock_back(attacker: Fighter, defender: Fighter, move: Move, direction: int, rules_7_1: bool) -> None:
    in_corner = defender.x <= LEFT_CORNER or (defender.x >= RIGHT_CORNER and not is_projectile(move))
    if rules_7_1 and in_corner:
        defender.vx = 0
        attacker.vx = -direction * move.impact_x
    else:
        defender.vx = direction * move.impact_x
    defender.vy = move.impact_y


@inlined
def _stun(defender: Fighter, character: Character, move: Move) -> None:
    if move.knock_down:
        force(defender, character, Action.CHANGE_DOWN)
        defender.remaining = character.moves[defender.action].length
    elif defender.state == State.STAND:
        force(defender, character, Action.STAND_RECOV)
    elif defender.state == State.CROUCH:
        force(defender, character, Action.CROUCH_RECOV)
    else:
        force(defender, character, Action.AIR_RECOV)
