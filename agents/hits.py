"""What happened between two lines of a trace: blows, landings, shots and ultimates. Needs no engine."""

from collections.abc import Iterable, Iterator
from typing import Any

from agents.engine.constants import FLOOR, Action

Data = dict[str, Any]

_KEPT_FRAMES = 30  # a page may skip this many, and still miss nothing
_INSET_X, _INSET_Y = 14, 20  # pixels: a blow lands before the body's middle, and inside its top and bottom


def events_between(before: Data, now: Data) -> list[Data]:
    """Each has its `frame`, its `kind`, the `player` who caused it, and its `x` on the stage."""
    return [
        {"frame": now["frame"], "player": side, "x": _x_of(now["players"][side]), **event}
        for find in (_touch, _landing, _shot, _ultimate)
        for side in (0, 1)
        if (event := find(before, now, side))
    ]


def picture_after(before: Data | None, line: Data) -> Data:
    """The line as a page takes it, with the `events` of its last frames. `before` is the picture before."""
    events = before["events"] + events_between(before, line) if before else []
    return {**line, "events": [each for each in events if each["frame"] > line["frame"] - _KEPT_FRAMES]}


def pictures_of(lines: Iterable[Data]) -> Iterator[Data]:
    picture = None
    for line in lines:
        yield (picture := picture_after(picture, line))


def _touch(before: Data, now: Data, side: int) -> Data | None:
    attacker, target = before["players"][side], now["players"][1 - side]
    damage, is_guarded = before["players"][1 - side]["hp"] - target["hp"], "GUARD" in target["action"]
    # A failed throw and a one-point attack count as touches in the game, but do nothing.
    if now["players"][side]["last_hit_frame"] <= attacker["last_hit_frame"] or not (damage > 0 or is_guarded):
        return None
    source = attacker["attack"]
    if not (source and source["damage"] > 0):
        source = min(_shots(before, side), key=lambda shot: abs(_x_of(shot) - _x_of(target)), default=target)
    direction = 1 if _x_of(attacker) <= _x_of(target) else -1
    _, _, top, bottom = target["box"]
    x = _x_of(target) - direction * _INSET_X
    y = min(max(sum(source["box"][2:]) / 2, top + _INSET_Y), bottom - _INSET_Y)
    kind = "guard" if is_guarded else "throw" if target["action"] == Action.THROW_SUFFER.name else "hit"
    return {"kind": kind, "x": x, "y": y, "direction": direction, "damage": damage}


def _landing(before: Data, now: Data, side: int) -> Data | None:
    was, player = before["players"][side], now["players"][side]
    kind = "fall" if player["state"] == "DOWN" else "landing"
    return {"kind": kind, "y": FLOOR} if was["box"][3] < FLOOR <= player["box"][3] else None


def _shot(before: Data, now: Data, side: int) -> Data | None:
    earlier, later = (
        max((line["frame"] - shot["age"] for shot in _shots(line, side)), default=-1)
        for line in (before, now)
    )
    return {"kind": "shot"} if later > earlier else None


def _ultimate(before: Data, now: Data, side: int) -> Data | None:
    was, action = before["players"][side]["action"], now["players"][side]["action"]
    return {"kind": "ultimate"} if was != action == Action.STAND_D_DF_FC.name else None


def _shots(line: Data, side: int) -> list[Data]:
    return [shot for shot in line["projectiles"] if shot["owner"] == side]


def _x_of(thing: Data) -> float:
    return float(sum(thing["box"][:2])) / 2
