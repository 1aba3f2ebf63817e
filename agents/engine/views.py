"""The engine's records as the plain data that traces and pages use."""

from typing import Any

from agents.engine.boxes import Box, body
from agents.engine.constants import Action, State
from agents.engine.state import (
    Attack,
    Character,
    Fight,
    Fighter,
    Matchup,
    StoredBox,
    character_on,
    is_projectile,
)


def describe_fight(fight: Fight, matchup: Matchup) -> dict[str, Any]:
    """The `players` and `projectiles` of a fightingice-trace/1 line."""
    return {
        "players": [_fighter(fight.p1, matchup), _fighter(fight.p2, matchup)],
        "projectiles": [_attack(shot, matchup) for shot in fight.projectiles[: fight.projectile_count]],
    }


def describe_character(name: str, character: Character) -> dict[str, Any]:
    """The character's sheet: what a page needs to draw it."""
    moves = {
        action.name: {
            **{
                field: int(getattr(move, field))
                for field in ("length", "startup", "active", "damage", "type")
            },
            "cost": -int(move.start_energy),
            "projectile": bool(is_projectile(move)),
            "body": _edges(move.body),
            "attack": _edges(move.attack),
        }
        for action, move in zip(Action, character.moves, strict=True)
    }
    return {"name": name, "width": int(character.width), "height": int(character.height), "moves": moves}


def first_difference(expected: Any, actual: Any, path: str = "") -> str | None:
    """Where two descriptions part, down to one field. Fields that only `expected` has are let pass."""
    if expected == actual:
        return None
    if isinstance(expected, dict) and isinstance(actual, dict):
        parts = [(expected.get(field), value, f"{path}.{field}") for field, value in actual.items()]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        parts = [(expected[index], value, f"{path}[{index}]") for index, value in enumerate(actual)]
    else:
        return f"{path.lstrip('.')} is {expected!a}, but the engine gives {actual!a}"
    return next(filter(None, (first_difference(*part) for part in parts)), None)


def _fighter(fighter: Fighter, matchup: Matchup) -> dict[str, Any]:
    return {
        **{field: int(getattr(fighter, field)) for field in ("hp", "energy", "x", "y", "vx", "vy")},
        "state": State(fighter.state).name,
        "action": Action(fighter.action).name,
        "front": bool(fighter.front),
        "control": bool(fighter.control),
        "remaining": int(fighter.remaining),
        "hit_confirm": bool(fighter.hit_confirm),
        "hit_count": int(fighter.hit_count),
        "last_hit_frame": int(fighter.last_hit_frame),
        "box": _edges(body(fighter, character_on(matchup, fighter.side))),
        "attack": _attack(fighter.attack, matchup) if fighter.attacking else None,
    }


def _attack(attack: Attack, matchup: Matchup) -> dict[str, Any]:
    move = character_on(matchup, attack.owner).moves[attack.source]
    return {
        "owner": int(attack.owner),
        "source": Action(attack.source).name,
        "age": int(attack.age),
        "box": _edges(attack.box),
        "vx": int(attack.vx),
        "vy": int(attack.vy),
        "active": int(move.active),
        "damage": int(move.damage),
        "type": int(move.type),
    }


def _edges(box: Box | StoredBox) -> list[int]:
    return [int(box.left), int(box.right), int(box.top), int(box.bottom)]
