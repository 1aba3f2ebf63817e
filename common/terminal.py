"""Other people's text, made safe to print."""

import unicodedata

# Controls (so escape sequences), direction overrides, halves of surrogate pairs, and line breaks.
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
_EMOJI_JOINER = "\u200d"


def printable(text: str, limit: int | None = None) -> str:
    """`text` on one line, cut to `limit` characters, with anything that a terminal would obey spelt out."""
    if limit is not None and len(text) > limit:
        text = text[:limit] + "..."
    return "".join(ascii(character)[1:-1] if _is_unsafe(character) else character for character in text)


def _is_unsafe(character: str) -> bool:
    return character != _EMOJI_JOINER and unicodedata.category(character) in _UNSAFE_CATEGORIES
