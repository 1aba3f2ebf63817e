"""The birth, flight and end of attacks."""

from agents.compiling import inlined
from agents.engine.boxes import facing, place_attack
from agents.engine.constants import MAX_PROJECTILES
from agents.engine.state import Character, Fight, Fighter, Matchup, character_on, is_projectile


@inlined
def launch_due_attack(fight: Fight, fighter: Fighter, character: Character) -> None:
    """This holds for every row, so one without an attack launches a harmless one-point phantom."""
    move = character.moves[fighter.action]
    if fighter.remaining != move.length - move.startup:
        return
    attack = fighter.attack
    attack.owner = fighter.side
    attack.source = fighter.action
    attack.age = 0
    attack.vx = facing(fighter) * move.shot_speed_x
    attack.vy = move.shot_speed_y
    place_attack(attack, fighter, character)
    fighter.attacking = not is_projectile(move)
    if is_projectile(move) and fight.projectile_count < MAX_PROJECTILES:
        fight.projectiles[fight.projectile_count] = attack
        fight.projectile_count += 1


@inlined
def remove_projectile(fight: Fight, index: int) -> None:
    fight.projectile_count -= 1
    for later in range(index, fight.projectile_count):
        fight.projectiles[later] = fight.projectiles[later + 1]


@inlined
def age_attacks(fight: Fight, matchup: Matchup) -> None:
    _age_projectiles(fight, matchup)
    _age_melee(fight.p1, matchup.p1)
    _age_melee(fight.p2, matchup.p2)


@inlined
def _age_projectiles(fight: Fight, matchup: Matchup) -> None:
    for index in range(fight.projectile_count - 1, -1, -1):  # backwards, so that a removal skips none
        projectile = fight.projectiles[index]
        projectile.box.left += projectile.vx
        projectile.box.right += projectile.vx
        projectile.box.top += projectile.vy
        projectile.box.bottom += projectile.vy
        projectile.age += 1
        if projectile.age > character_on(matchup, projectile.owner).moves[projectile.source].active:
            remove_projectile(fight, index)


@inlined
def _age_melee(fighter: Fighter, character: Character) -> None:
    if fighter.attacking:
        place_attack(fighter.attack, fighter, character)
        fighter.attack.age += 1
        fighter.attacking = fighter.attack.age <= character.moves[fighter.attack.source].active
