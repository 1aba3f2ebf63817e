"""The real game's replay logs, `.json` and `.dat`, as each side's (state, action) in every frame."""

import io
import re
import struct
from collections.abc import Iterator
from types import SimpleNamespace
from typing import NamedTuple

import ijson

from agents.engine.constants import START_X, Action
from agents.lab.fingerprints import Act

Frame = tuple[bool, Act, Act]  # whether it starts a round, then P1's and P2's

_FILE_NAME = re.compile(r"(?:Time|HP)Mode_(.+_.+)_\d{4}\.\d\d\.\d\d-\d\d\.\d\d\.\d\d")
# Names that settle where a file's name divides, when it has several underscores.
_KNOWN_NAMES = frozenset({"KeyBoard", "Keyboard", "MctsAi", "TOVOR", "JayBot_GM", "LGIST_Bot", "RHEA_PI"})

_FIGHTER = struct.Struct(">?bBiiiiB")
_INTEGER = struct.Struct(">i")
_HP_MODE, _LUD, _NEZ = -1, 2, 3
_USUAL_ROUND_FRAMES = 3600

# A .dat has no state, but the state is always that of the action's row in Motion.csv.
# That is the first word of the action's name, or else STAND, with these exceptions.
_STATES = {
    **dict.fromkeys(["JUMP", "FOR_JUMP", "BACK_JUMP", "THROW_SUFFER"], "AIR"),
    **dict.fromkeys(["CHANGE_DOWN", "DOWN", "RISE"], "DOWN"),
}
_OWN_STATES = {
    "ZEN": {"STAND_F_D_DFB": "CROUCH", "STAND_D_DB_BA": "AIR", "STAND_D_DB_BB": "CROUCH"},
    "GARNET": {"STAND_D_DB_BA": "AIR", "STAND_D_DF_FC": "CROUCH"},
    "LUD": {"AIR_DB": "CROUCH", "STAND_F_D_DFB": "CROUCH"},
}


class _Fighter(NamedTuple):
    front: bool
    remaining: int
    action: int
    hp: int
    energy: int
    x: int
    y: int


def game_of(file_name: str) -> str | None:
    """What the names of one game's logs have in common. None if the game did not name this file."""
    named = _FILE_NAME.match(file_name)
    return named[0] if named else None


def players_in(file_name: str) -> tuple[str, str] | None:
    """None if the name does not tell, or could be divided in several ways."""
    if not (named := _FILE_NAME.match(file_name)):
        return None
    words = named[1].split("_")
    ways = [("_".join(words[:cut]), "_".join(words[cut:])) for cut in range(1, len(words))]
    if len(ways) > 1:
        ways = [(p1, p2) for p1, p2 in ways if p1 == p2 or {p1, p2} & _KNOWN_NAMES]
    return ways[0] if len(ways) == 1 else None


def json_frames(text: io.TextIOBase) -> Iterator[Frame]:
    """Streamed, since a round takes 3 MB. An interrupted game's log is read as far as it goes."""
    # ijson reads only UTF-8, without a mark.
    as_utf8 = SimpleNamespace(read=lambda size: text.read(size).lstrip("\ufeff").encode())
    previous = None
    try:
        for frame in ijson.items(as_utf8, "rounds.item.item"):
            p1, p2 = ((frame[side]["state"], frame[side]["action"]) for side in ("P1", "P2"))
            yield previous is None or frame["current_frame"] <= previous, p1, p2
            previous = frame["current_frame"]
    except ijson.JSONError as error:
        if text.read(1) or not re.search("premature EOF|Incomplete", str(error)):
            raise ValueError("not JSON") from error


def dat_frames(data: io.BufferedIOBase) -> Iterator[Frame]:
    """A .dat marks no rounds, so one begins wherever both fighters are put back as they were in frame 0."""
    numbers = _character_number(data), _character_number(data)
    records = _records(data)
    if (start := next(records, None)) is None:
        return
    p1_acts, p2_acts = (acts_by_number(_character(numbers[side], start[side].x, side)) for side in (0, 1))
    yield True, p1_acts[start[0].action], p2_acts[start[1].action]
    previous, frames = start, 1
    for record in records:
        # Fighters who never left their places can look like frame 0 again in mid-round.
        was_moved = _standing(previous) != _standing(start)
        is_first = record == start and (was_moved or frames == _USUAL_ROUND_FRAMES)
        yield is_first, p1_acts[record[0].action], p2_acts[record[1].action]
        previous, frames = record, 1 if is_first else frames + 1


def acts_by_number(character: str) -> list[Act]:
    exceptions = _STATES | _OWN_STATES[character]

    def state_of(action: str) -> str:
        word = action.partition("_")[0]
        return exceptions.get(action, word if word in ("AIR", "CROUCH") else "STAND")

    return [(state_of(action.name), action.name) for action in Action]


def _character_number(data: io.BufferedIOBase) -> int:
    (number,) = _INTEGER.unpack(data.read(_INTEGER.size))
    if number == _HP_MODE:
        _max_hp, number = struct.unpack(">ii", data.read(2 * _INTEGER.size))
    if not 0 <= number <= _NEZ:
        raise ValueError("no such character")
    return int(number)


def _character(number: int, start_x: int, side: int) -> str:
    """4.5 and 7.1 number ZEN and GARNET the other way round, but the two start in different places."""
    if number == _LUD:
        return "LUD"
    return "ZEN" if start_x == START_X[side] or number == _NEZ else "GARNET"


def _records(data: io.BufferedIOBase) -> Iterator[tuple[_Fighter, _Fighter]]:
    while len(record := data.read(2 * _FIGHTER.size)) == 2 * _FIGHTER.size:
        p1, p2 = (_Fighter(*values) for *values, _keys in _FIGHTER.iter_unpack(record))
        yield p1, p2


def _standing(record: tuple[_Fighter, _Fighter]) -> list[tuple[int, ...]]:
    return [(fighter.hp, fighter.energy, fighter.x, fighter.y) for fighter in record]
