"""Which messages are votes, however viewers and their chat clients spell them."""

import re
import unicodedata
from collections.abc import Iterable

from common.errors import SettingsError
from overlays.snapshot import Side

COMMAND = "!fight"

_ACTION = "\x01ACTION "  # how /me arrives, with another \x01 at the end
# Chat clients append U+E0000, U+034F or U+2800 to get past Twitch's ban on repeats. None of them is white
# space or changed by NFKC. The rest are zero-width marks that come with pasted text and emoji.
_INVISIBLE = re.compile(
    "[\x01\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u2800\ufe0e\ufe0f\ufeff\U000e0000-\U000e007f]"
)


def spoken_words(text: str) -> list[str]:
    """A message's words in one spelling, without the @name that starts a reply."""
    words = _fold(text.removeprefix(_ACTION)).split()
    return words[1:] if words and words[0].startswith("@") else words


def first_word(text: str) -> str:
    words = spoken_words(text)
    return words[0] if words else ""


class VoteWords:
    """The words of each side, as viewers type them. The first of each is the one that pages show."""

    def __init__(self, cheer: Iterable[str] = ("!cheer",), jeer: Iterable[str] = ("!jeer",)) -> None:
        self.cheer = tuple(cheer)
        self.jeer = tuple(jeer)
        self._sides: dict[str, Side] = {}
        self._add("cheer", self.cheer)
        self._add("jeer", self.jeer)

    def side(self, text: str) -> Side | None:
        """The side that a message votes for. Its first word decides."""
        return self.side_of_word(first_word(text))

    def side_of_word(self, word: str) -> Side | None:
        """As `side`, for a word from `spoken_words`. An excited `!cheer!!` is still the command."""
        if word.startswith("!") and word not in self._sides:
            word = word.rstrip("!")
        return self._sides.get(word)

    def _add(self, side: Side, words: tuple[str, ...]) -> None:
        option = f"--{side}-words"
        if not words:
            raise SettingsError(f"{option} is empty. Give at least one word, such as !{side}.")
        for typed in words:
            word = _fold(typed).strip()
            if len(word.split()) != 1:
                raise SettingsError(f"{option}: {typed!r} is not one word. Put commas between the words.")
            if word == COMMAND or word.startswith("@"):
                raise SettingsError(
                    f"{option}: {typed!r} cannot be a vote, because {COMMAND} is the moderators' command "
                    "and @ starts a reply. Choose another word."
                )
            if self._sides.setdefault(word, side) != side:
                raise SettingsError(f"{typed!r} is in both --cheer-words and --jeer-words. Keep it in one.")


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold()
