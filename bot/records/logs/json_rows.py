"""The rows of a JSON file of any size. This finds each in turn, and Python's decoder parses it.

ijson would refuse a whole log for one NaN, trailing comma, raw control character or half of an emoji.
"""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

from common.errors import UserError
from common.textfiles import TextFile

LARGEST_VALUE = 16_000_000  # characters in one row, or in anything else that comes before the rows

_ROW_LISTS = frozenset({"chat", "comments", "data", "events", "items", "messages", "records", "rows"})
_IMAGES = frozenset({"embeddeddata", "emotes"})  # these follow the rows, and can be far larger
_DOCUMENT = re.compile(r'\s*(\{\s*["}]|\[\s*([{"\]]|\[\s*\[))')
_WRAPPER = re.compile(r'"(comments|messages)"\s*:\s*\[')
_FILLER = re.compile(r"[\s,:]*")
_BETWEEN_OBJECTS = re.compile(r",\s*(?=\{)")
_LOOKAHEAD = 4096  # more than any number or keyword, so an error further from the end is not for want of text
_DECODER = json.JSONDecoder(strict=False)


class CutOff(str):
    """The text of a row that is not whole."""

    __slots__ = ()


def is_json(head: str) -> bool:
    return bool(_DOCUMENT.match(head)) or is_json_lines(head)


def is_json_lines(head: str) -> bool:
    """Goes by the second line, since the first may have been cut."""
    first, _, rest = head.lstrip().partition("\n")
    opens_a_list = first.startswith("[") or _WRAPPER.search(first)
    return not opens_a_list and rest.lstrip("\r\n").startswith(('{"', '{ "'))


def json_rows(file: TextFile) -> Iterator[tuple[int, Any]]:
    """Numbered by line in JSON Lines, and by row otherwise."""
    try:
        yield from _lines(file) if is_json_lines(file.head) else enumerate(_Document(file).rows(), start=1)
    except RecursionError:
        raise file.refusal("nests its JSON about 1,000 levels deep or more") from None


def _lines(file: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), start=1):
        if text := line.strip():
            try:
                yield number, _DECODER.decode(text.removesuffix(","))
            except ValueError:
                yield number, CutOff(text)


class _Document:
    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._blocks = file.blocks()
        self._text = ""
        self._position = 0
        self._passed = 0  # characters before `_text`

    def rows(self) -> Iterator[Any]:
        try:
            while opening := self._peek():
                if opening == "[":
                    yield from self._elements()
                elif opening == "{":
                    if (row := (yield from self._object())) is not None:
                        yield row
                else:
                    yield CutOff(self._text[self._position : self._position + _LOOKAHEAD])
                    return
        except EOFError:
            yield CutOff(self._text[self._position :])

    def _elements(self) -> Iterator[Any]:
        self._position += 1
        while self._peek() not in ("]", ""):
            yield self._value()
            yield from self._whole_objects()
        self._position += 1

    def _whole_objects(self) -> Iterator[Any]:
        """The quick way through a list, for as long as its rows are in hand and close together."""
        text, decode = self._text, _DECODER.raw_decode
        with suppress(ValueError):  # `_value` reads more, or says what is wrong
            while between := _BETWEEN_OBJECTS.match(text, self._position):
                row, self._position = decode(text, between.end())
                yield row

    def _object(self) -> Generator[Any, None, dict[str, Any] | None]:
        """Yields the rows that an object wraps. If it wraps none, it is returned."""
        start = self._passed + self._position
        self._position += 1
        members: dict[str, Any] | None = {}
        while self._peek() not in ("}", ""):
            key = str(self._value())
            if key.lower() in _ROW_LISTS and self._peek() == "[":
                members = None
                yield from self._elements()
            elif members is not None and key == "data" and self._peek() == "{":
                inner = yield from self._object()
                members = None if inner is None else members | {key: inner}
            elif members is not None:
                members[key] = self._value()
                self._check_size(self._passed + self._position - start)
            elif key.lower() in _IMAGES:
                self._blocks, self._text = iter(()), ""
            else:
                self._value()
        self._position += 1
        return members

    def _peek(self) -> str:
        """The next character that starts or ends a value, or none at the end of the file."""
        while True:
            filler = _FILLER.match(self._text, self._position)
            self._position = filler.end() if filler else self._position
            if len(self._text) - self._position > _LOOKAHEAD or not self._read_more():
                return self._text[self._position : self._position + 1]

    def _value(self) -> Any:
        self._peek()
        while True:
            try:
                value, self._position = _DECODER.raw_decode(self._text, self._position)
            except json.JSONDecodeError as error:
                if error.pos < len(self._text) - _LOOKAHEAD and not error.msg.startswith("Unterminated"):
                    raise self._damage(error.pos) from None
                self._check_size(len(self._text) - self._position)
                if not self._read_more():
                    raise EOFError from None
            except ValueError:  # a number with thousands of digits
                raise self._damage(self._position) from None
            else:
                return value

    def _read_more(self) -> bool:
        """Doubles what is in hand, so that a long value is not parsed anew for every block."""
        rest = self._text[self._position :]
        more = ""
        while len(more) <= len(rest) and (block := next(self._blocks, None)) is not None:
            more += block
        if more:
            self._passed += self._position
            self._text, self._position = rest + more, 0
        return bool(more)

    def _check_size(self, characters: int) -> None:
        if characters > LARGEST_VALUE:
            raise self._file.refusal(f"has a JSON value of more than {LARGEST_VALUE:,} characters")

    def _damage(self, position: int) -> UserError:
        return UserError(
            f"{self._file.path} is not valid JSON at character {self._passed + position + 1:,}. "
            "Mend it there, or download the chat again."
        )
