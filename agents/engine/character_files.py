"""Reading a character in the game's format: `NAME/Motion.csv` and `NAME/gSetting.txt`."""

import csv
import logging
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any

from agents.engine.constants import Action, AttackType, State
from agents.engine.state import Character, Move, StoredBox
from agents.fighters import find_character
from common.errors import UserError
from common.textfiles import read_text

Lines = tuple[str, ...]

_log = logging.getLogger(__name__)

_MAX_FILE_BYTES = 1_000_000  # the game's files have 7,000
_MAX_NUMBER = 100_000  # keeps a round's sums within 32 bits
_SEPARATORS = ",;\t|"


def load_character(name: str, folder: Path | None = None) -> Character:
    """Look in `folder` first, then among crowdfight's own. The result is shared, so do not change it."""
    home = find_character(name, folder)
    return _parse(home, _read_lines(home / "gSetting.txt"), _read_lines(home / "Motion.csv"))


@lru_cache(maxsize=8)  # a study loads the same files for every round
def _parse(home: Path, sprite_lines: Lines, move_lines: Lines) -> Character:
    character = Character.zeros()
    _read_sprite(home / "gSetting.txt", sprite_lines, character)
    _read_moves(home / "Motion.csv", move_lines, character)
    return character


def _read_sprite(path: Path, lines: Lines, character: Character) -> None:
    table = [re.split(f"[{_SEPARATORS}]", line) for line in lines]
    rows = [(number, cells) for number, cells in enumerate(table, 1) if "".join(cells).strip()]
    if len(rows) < 2:
        raise UserError(f"{path} needs two rows: 'width,height' and 'pivot,0,P1 offset,P2 offset'.")
    sprite, turning = (_Row(path, *row) for row in rows[:2])
    character.width = sprite.read(0, "width", _number)
    character.height = sprite.read(1, "height", _number)
    character.pivot = turning.read(0, "pivot", _number)
    character.p1_offset = turning.read(2, "P1 offset", _number)
    character.p2_offset = turning.read(3, "P2 offset", _number)


def _read_moves(path: Path, lines: Lines, character: Character) -> None:
    rows = list(_move_rows(path, lines))
    for action, row in zip(Action, rows, strict=False):
        # The game goes by position alone, so only another action's name is a sure sign of damage.
        name = row.cells[0].strip().upper()
        if name != action.name and name in Action.__members__:
            raise row.error(0, "action", f"{action.name} belongs here, because rows are read by position")
        for column, (record, field) in enumerate(_columns(character.moves[action]), 1):
            setattr(record, field, row.read(column, field, _READERS.get(field, _number)))
    if len(rows) != len(Action):
        raise UserError(
            f"{path} has {len(rows)} action rows, and row {rows[-1].number} is the last. "
            f"It needs {len(Action)}, from NEUTRAL to STAND_D_DF_FC."
        )


def _move_rows(path: Path, lines: Lines) -> Iterator["_Row"]:
    separator = max(_SEPARATORS, key="".join(lines).count)
    try:
        rows = [_Row(path, *row) for row in enumerate(csv.reader(lines, delimiter=separator), 1)]
    except csv.Error as error:
        raise UserError(f"{path} is not a CSV table ({error}). Restore it from the game.") from None
    started = False
    for row in rows:
        started = started or (len(row.cells) > 1 and row.cells[0].strip().upper() in Action.__members__)
        if started and "".join(row.cells).strip():
            yield row
    if not started:
        raise UserError(f"{path} has no action rows. Column 1 should run from NEUTRAL to STAND_D_DF_FC.")


def _columns(move: Move) -> Iterator[tuple[Move | StoredBox, str]]:
    for field, kind in Move.__annotations__.items():
        if kind is StoredBox:
            yield from ((getattr(move, field), edge) for edge in StoredBox.__annotations__)
        else:
            yield move, field


def _read_lines(path: Path) -> Lines:
    return tuple(read_text(path, _MAX_FILE_BYTES, fix="Restore it from the game.").splitlines())


class _Row:
    def __init__(self, path: Path, number: int, cells: list[str]) -> None:
        self.path, self.number, self.cells = path, number, cells

    def read(self, column: int, field: str, reader: Callable[[str], int]) -> Any:
        try:
            return reader(self.cells[column].strip().upper() if column < len(self.cells) else "")
        except ValueError as error:
            if reader is not _flag:
                raise self.error(column, field, str(error)) from None
            _log.warning("%s It counts as FALSE, as in the game.", self.error(column, field, str(error)))
            return False

    def error(self, column: int, field: str, fix: str) -> UserError:
        found = ascii(self.cells[column][:40]) if column < len(self.cells) else "nothing"
        return UserError(
            f"{self.path}, row {self.number}, column {column + 1} ({field}) holds {found}: {fix}."
        )


def _number(text: str) -> int:
    whole = re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0{1,2})?", text.replace("\N{MINUS SIGN}", "-"))
    if not whole or abs(int(whole[1])) > _MAX_NUMBER:
        raise ValueError(f"write a whole number between -{_MAX_NUMBER} and {_MAX_NUMBER}")
    return int(whole[1])


def _one_of(choices: dict[str, int]) -> Callable[[str], int]:
    def read(text: str) -> int:
        text = text.removesuffix(".0")
        if text not in choices:
            raise ValueError(f"write one of {', '.join(choices)}")
        return choices[text]

    return read


_flag = _one_of({"TRUE": True, "FALSE": False})
_READERS = {
    "state": _one_of({state.name: state for state in State}),
    "type": _one_of({str(kind.value): kind for kind in AttackType}),
    "knock_down": _flag,
    "control": _flag,
    "landing": _flag,
}
