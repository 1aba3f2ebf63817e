"""The real game's replay logs, `.json` and `.dat`, frame by frame."""

import io
import re
import struct
import sys
from collections.abc import Iterator
from itertools import chain
from types import SimpleNamespace
from typing import Any, NamedTuple

import ijson

from agents.engine.constants import START_X, Action, Key
from agents.lab.fingerprints import Act

_FILE_NAME = re.compile(r"(?:Time|HP)Mode_(.+_.+)_\d{4}\.\d\d\.\d\d-\d\d\.\d\d\.\d\d")
_OLD_FILE_NAME = re.compile(r"\d{4}_\d\d?_\d\d?_Log (.+_.+?)\d*(?=\.dat)")  # of 2016 and before
# Names that settle where a file's name divides, when it has several underscores.
_KNOWN_NAMES = frozenset(
    {"KeyBoard", "Keyboard", "Human", "HUMAN", "MctsAi", "TOVOR", "JayBot_GM", "LGIST_Bot", "RHEA_PI"}
)

_FIGHTER = struct.Struct(">?bBiiiiB")
_INTEGER = struct.Struct(">i")
_HP_MODE, _LUD, _NEZ = -1, 2, 3
_USUAL_ROUND_FRAMES = 3600
_OLD_CHARACTERS = ("ZEN", "GARNET", "LUD", "KFM")
_ALL_KEYS = 127
_JSON_KEYS = {
    "key_a": Key.A,
    "key_b": Key.B,
    "key_c": Key.C,
    "key_down": Key.D,
    "key_left": Key.L,
    "key_right": Key.R,
    "key_up": Key.U,
}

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


class Moment(NamedTuple):
    """One fighter in one frame."""

    state: str
    action: str
    hp: int
    energy: int
    x: int
    y: int
    front: bool
    keys: int | None  # that led to it. A real game does not show crowdfight a person's


class Frame(NamedTuple):
    starts_round: bool
    p1: Moment
    p2: Moment


class Log(NamedTuple):
    characters: tuple[str, str]
    frames: Iterator[Frame]


class _Fighter(NamedTuple):
    front: bool
    remaining: int
    action: int
    hp: int
    energy: int
    x: int
    y: int


_Fighters = tuple[_Fighter, _Fighter]
_Record = tuple[_Fighters, tuple[int, int]]  # with the keys of both


def game_of(file_name: str) -> str | None:
    """What the names of one game's logs have in common. None if the game did not name this file."""
    named = _FILE_NAME.match(file_name) or _OLD_FILE_NAME.match(file_name)
    return named[0] if named else None


def players_in(file_name: str) -> tuple[str, str] | None:
    """None if the name does not tell, or could be divided in several ways."""
    if not (named := _FILE_NAME.match(file_name) or _OLD_FILE_NAME.match(file_name)):
        return None
    words = named[1].split("_")
    ways = [("_".join(words[:cut]), "_".join(words[cut:])) for cut in range(1, len(words))]
    if len(ways) > 1:
        ways = [(p1, p2) for p1, p2 in ways if p1 == p2 or {p1, p2} & _KNOWN_NAMES]
    return ways[0] if len(ways) == 1 else None


def moment_of(fighter: dict[str, Any], keys: int | None) -> Moment:
    """The game's JSON and our traces name these alike. A fingerprint needs only the first two."""
    hp, energy, x, y = (int(fighter.get(name, 0)) for name in ("hp", "energy", "x", "y"))
    state, action = sys.intern(fighter["state"]), sys.intern(fighter["action"])  # one copy of each word
    return Moment(state, action, hp, energy, x, y, bool(fighter.get("front")), keys)


def json_log(text: io.TextIOBase, head: str) -> Log:
    """Streamed, since a round takes 3 MB. An interrupted game's log is read as far as it goes."""
    named = re.search(r'"character_names"\s*:\s*\{\s*"P1"\s*:\s*"(\w+)"\s*,\s*"P2"\s*:\s*"(\w+)"', head)
    return Log((named[1], named[2]) if named else ("ZEN", "ZEN"), _json_frames(text))


def _json_frames(text: io.TextIOBase) -> Iterator[Frame]:
    # ijson reads only UTF-8, without a mark.
    as_utf8 = SimpleNamespace(read=lambda size: text.read(size).lstrip("\ufeff").encode())
    previous = None
    try:
        for frame in ijson.items(as_utf8, "rounds.item.item"):
            p1, p2 = (
                moment_of(fighter, sum(key for name, key in _JSON_KEYS.items() if fighter.get(name)))
                for fighter in (frame["P1"], frame["P2"])
            )
            yield Frame(previous is None or frame["current_frame"] <= previous, p1, p2)
            previous = frame["current_frame"]
    except ijson.JSONError as error:
        if text.read(1) or not re.search("premature EOF|Incomplete", str(error)):
            raise ValueError("not JSON") from error


def dat_log(data: io.BufferedIOBase, file_name: str) -> Log:
    numbers = _character_number(data), _character_number(data)
    records = _records(data)
    if (first := next(records, None)) is None:
        return Log(("", ""), iter(()))
    is_old = _OLD_FILE_NAME.match(file_name) is not None
    p1, p2 = (
        _OLD_CHARACTERS[number] if is_old else _character(number, first[0][side].x, side)
        for side, number in enumerate(numbers)
    )
    return Log((p1, p2), _dat_frames(chain([first], records), first[0], (p1, p2), is_old=is_old))


def _dat_frames(
    records: Iterator[_Record], start: _Fighters, characters: tuple[str, str], *, is_old: bool
) -> Iterator[Frame]:
    """A .dat marks no rounds, so one begins wherever both fighters are put back as they were in frame 0."""
    acts = [acts_by_number(character) for character in characters]
    inverted = _ALL_KEYS if is_old else 0
    previous, frames = start, 0
    for fighters, keys in records:
        # Fighters who never left their places can look like frame 0 again in mid-round.
        is_first = fighters == start and (
            frames in (0, _USUAL_ROUND_FRAMES) or _standing(previous) != _standing(start)
        )
        p1, p2 = (
            Moment(
                *act[each.action],
                each.hp,
                each.energy,
                each.x,
                each.y,
                each.front,
                (held ^ inverted) & _ALL_KEYS,
            )
            for act, each, held in zip(acts, fighters, keys, strict=True)
        )
        yield Frame(is_first, p1, p2)
        previous, frames = fighters, 1 if is_first else frames + 1


def acts_by_number(character: str) -> list[Act]:
    exceptions = _STATES | _OWN_STATES.get(character, {})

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


def _records(data: io.BufferedIOBase) -> Iterator[_Record]:
    while len(record := data.read(2 * _FIGHTER.size)) == 2 * _FIGHTER.size:
        (*p1, p1_keys), (*p2, p2_keys) = _FIGHTER.iter_unpack(record)
        yield (_Fighter(*p1), _Fighter(*p2)), (p1_keys, p2_keys)


def _standing(record: _Fighters) -> list[tuple[int, ...]]:
    return [(fighter.hp, fighter.energy, fighter.x, fighter.y) for fighter in record]
