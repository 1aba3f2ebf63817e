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
from agents.fighters import Look
from agents.records import as_plain


def describe_fight(fight: Fight, matchup: Matchup) -> dict[str, Any]:
    """The `players` and `projectiles` of a fightingice-trace/1 line. Quickest with a plain `matchup`."""
    shots = fight.projectiles[: fight.projectile_count]
    return {
        "players": [_fighter(as_plain(fighter), matchup) for fighter in (fight.p1, fight.p2)],
        "projectiles": [_attack(as_plain(shot), matchup) for shot in shots],
    }


def describe_character(name: str, character: Character, look: Look | None = None) -> dict[str, Any]:
    """The character's sheet."""
    plain = as_plain(character)
    moves = {
        action.name: {
            **_fields(move, "length", "startup", "active", "damage", "type"),
            "cost": -move.start_energy,
            "projectile": is_projectile(move),
            "body": _edges(move.body),
            "attack": _edges(move.attack),
        }
        for action, move in zip(Action, plain.moves, strict=True)
    }
    return {
        "name": name,
        **_fields(plain, "width", "height"),
        "moves": moves,
        "look": look and look.model_dump(),
    }


def _fighter(fighter: Fighter, matchup: Matchup) -> dict[str, Any]:
    return {
        **_fields(fighter, "hp", "energy", "x", "y", "vx", "vy"),
        "state": State(fighter.state).name,
        "action": Action(fighter.action).name,
        **_fields(fighter, "front", "control", "remaining", "hit_confirm", "hit_count", "last_hit_frame"),
        "box": _edges(body(fighter, character_on(matchup, fighter.side))),
        "attack": _attack(fighter.attack, matchup) if fighter.attacking else None,
    }


def _attack(attack: Attack, matchup: Matchup) -> dict[str, Any]:
    move = character_on(matchup, attack.owner).moves[attack.source]
    return {
        "owner": attack.owner,
        "source": Action(attack.source).name,
        "age": attack.age,
        "box": _edges(attack.box),
        **_fields(attack, "vx", "vy"),
        "active": int(move.active),
        "damage": int(move.damage),
        "type": int(move.type),
    }


def _fields(record: object, *names: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _edges(box: Box | StoredBox) -> list[int]:
    return [int(box.left), int(box.right), int(box.top), int(box.bottom)]
