"""From actions to the keys that type them."""

from agents.engine.constants import Action, Key

BUTTONS = Key.A | Key.B | Key.C

_LETTERS = "ABCUDLR"

# One token a frame: a lever digit, and the button that goes with it. X stands for A or B.
_SPELLINGS = {
    "STAND": "5",
    "AIR": "5",
    "FORWARD_WALK": "6",
    "DASH": "6 5 6",
    "BACK_STEP": "4 5 4",
    "CROUCH": "2",
    "JUMP": "8",
    "FOR_JUMP": "9",
    "BACK_JUMP": "7",
    "STAND_GUARD": "4",
    "AIR_GUARD": "4",
    "CROUCH_GUARD": "1",
    "THROW_X": "4X",
    "STAND_X": "5X",
    "CROUCH_X": "2X",
    "STAND_FX": "6X",
    "CROUCH_FX": "3X",
    "STAND_D_DF_FX": "2 3 6X",
    "STAND_F_D_DFX": "6 2 3X",
    "STAND_D_DB_BX": "2 1 4X",
    "STAND_D_DF_FC": "2 3 6C",
    "AIR_X": "5X",
    "AIR_DX": "2X",
    "AIR_FX": "6X",
    "AIR_UX": "8X",
    "AIR_D_DF_FX": "2 3 6X",
    "AIR_F_D_DFX": "6 2 3X",
    "AIR_D_DB_BX": "2 1 4X",
}


def _keys_of_token(token: str, front: bool) -> int:
    row, column = divmod(int(token[0]) - 1, 3)
    sideways = (Key.L, 0, Key.R) if front else (Key.R, 0, Key.L)
    return (Key.D, 0, Key.U)[row] | sideways[column] | keys_from_letters(token[1:])


def keys_from_letters(letters: str) -> int:
    return sum({Key[letter] for letter in letters})


def letters_from_keys(keys: int) -> str:
    return "".join(letter for letter in _LETTERS if keys & Key[letter])


_COMMANDS: dict[tuple[int, bool], tuple[int, ...]] = {
    (Action[name.replace("X", button)], front): tuple(
        _keys_of_token(token, front) for token in spelling.replace("X", button).split()
    )
    for name, spelling in _SPELLINGS.items()
    for button in "AB"
    for front in (True, False)
}

TYPABLE = frozenset(Action(action) for action, _ in _COMMANDS)


def mirrored(keys: int) -> int:
    """With left and right swapped."""
    return keys & ~(Key.L | Key.R) | (Key.R if keys & Key.L else 0) | (Key.L if keys & Key.R else 0)


def keys_for(action: int, *, front: bool) -> tuple[int, ...]:
    """One set of keys a frame. Only the last must fall on a frame in which the action is allowed."""
    return _COMMANDS[action, front]
