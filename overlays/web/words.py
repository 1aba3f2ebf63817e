"""The words that viewers see: `pages/words.toml`, and a streamer's own file laid over it."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any

from common.errors import UserError
from common.stored_files import is_format
from common.textfiles import read_text
from overlays.web.assets import PAGES

DEFAULT_FILE = PAGES / "words.toml"
FORMAT = "crowdfight-words/1"
MAX_BYTES = 100_000
BLANK = re.compile(r"\{\w+\}")

_RETIRED = ("tonight", "next_fighters")  # no page shows them, but a released file may give them


Words = dict[str, str]


def fill(text: str, **blanks: str) -> str:
    return BLANK.sub(lambda blank: blanks[blank[0].strip("{}")], text)


def load_words(file: Path | None = None) -> Words:
    """The English words, with those that `file` gives in their place."""
    words = _read(DEFAULT_FILE)
    if file is None:
        return words
    replacements = {key: text for key, text in _read(file).items() if key not in _RETIRED}
    for key, text in replacements.items():
        if problem := _find_problem(key, text, words):
            raise UserError(f"In the words file {file}, {problem}")
    return words | replacements


def _find_problem(key: str, text: object, words: dict[str, str]) -> str | None:
    if key not in words:
        guesses = difflib.get_close_matches(key, words, n=1)
        fix = f"Did you mean {guesses[0]!r}?" if guesses else f"The keys are in {DEFAULT_FILE}."
        return f"{key!r} is not a word that the pages use. {fix}"
    if not isinstance(text, str):
        return f'{key} must be text in quotes, such as {key} = "{words[key]}".'
    allowed = BLANK.findall(words[key])
    if unknown := [blank for blank in BLANK.findall(text) if blank not in allowed]:
        return f"{key} cannot fill in {unknown[0]}. It can use: {', '.join(allowed) or 'plain text only'}."
    return None


def _read(file: Path) -> dict[str, Any]:
    text = read_text(file, MAX_BYTES, fix="Check the path in --words.")
    try:
        words = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f'In the words file {file}: {error}. Write each line as key = "text".') from error
    if not is_format(words.pop("format", FORMAT), FORMAT, file):
        raise UserError(f'{file} is not a words file. Its format should be "{FORMAT}".')
    return words
