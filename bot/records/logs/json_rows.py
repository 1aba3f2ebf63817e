"""The rows of a JSON file of any size."""

import json
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import ijson

from common.errors import UserError
from common.textfiles import TextFile

LARGEST_VALUE = 16_000_000  # characters in one row, or in anything else that comes before the rows

_ROW_LISTS = frozenset({"chat", "comments", "data", "events", "items", "messages", "records", "rows"})
_IMAGES = frozenset({"embeddeddata", "emotes"})  # these follow the rows, and can be far larger
_DOCUMENT = re.compile(r'\s*(\{\s*["}]|\[\s*([{"\]]|\[\s*\[))')
_WRAPPER = re.compile(r'"(comments|messages)"\s*:\s*\[')
_DECODER = json.JSONDecoder(strict=False)

_Events = Iterator[tuple[str, Any]]


class CutOff(str):
    """The text of a row that is not whole."""

    __slots__ = ()


class _ImagesReached(Exception):  # noqa: N818
    """The rest of the file need not be read."""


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
        yield from _lines(file) if is_json_lines(file.head) else _document(file)
    except RecursionError:
        raise file.refusal("nests its JSON hundreds of levels deep") from None


def _lines(file: TextFile) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(file.lines(), start=1):
        if text := line.strip():
            try:
                yield number, _DECODER.decode(text.removesuffix(","))
            except ValueError:
                yield number, CutOff(text)


def _document(file: TextFile) -> Iterator[tuple[int, Any]]:
    """It reads events, because `ijson.items` needs gigabytes for deep nesting and cannot find the rows."""
    number = characters_in_row = 0

    def batches() -> Iterator[_Events]:
        nonlocal characters_in_row
        parser = ijson.basic_parse_coro(batch := ijson.sendable_list(), multiple_values=True, use_float=True)
        for block in filter(None, file.blocks()):
            if (characters_in_row := characters_in_row + len(block)) > LARGEST_VALUE:
                raise file.refusal(f"has a JSON value of more than {LARGEST_VALUE:,} characters")
            try:
                parser.send(block.encode())
            finally:  # the rows before any damage are counted, to tell its place
                yield batch
            batch.clear()

    try:
        for number, row in enumerate(_rows(chain.from_iterable(batches())), start=1):
            characters_in_row = 0
            yield number, row
    except EOFError:
        yield number + 1, CutOff("the end of the file")
    except (ijson.JSONError, ValueError):  # its text quotes the file, which may hold a token
        raise UserError(
            f"{file.path} is not valid JSON at row {number + 1:,}. "
            "Look there for a stray comma, quote or NaN, or download the chat again."
        ) from None


def _rows(events: _Events) -> Iterator[Any]:
    with suppress(_ImagesReached):
        for kind, _ in events:
            if kind == "start_array":
                yield from _elements(events)
            elif kind == "start_map" and (row := (yield from _unwrapped(events))) is not None:
                yield row


def _unwrapped(events: _Events) -> Generator[Any, None, dict[str, Any] | None]:
    """Yields the rows that an object wraps. If it wraps none, it is returned."""
    members: dict[str, Any] = {}
    wraps = False
    for kind, value in events:
        if kind == "end_map":
            return None if wraps else members
        if kind == "map_key":
            if (key := value).lower() in _IMAGES and wraps:
                raise _ImagesReached
        elif kind == "start_array" and key.lower() in _ROW_LISTS:
            wraps = True
            yield from _elements(events)
        elif kind == "start_map" and key == "data" and not wraps:
            members[key] = yield from _unwrapped(events)
            wraps = members[key] is None
        else:
            members[key] = _value(kind, value, events)
    if not wraps:
        raise EOFError
    return None


def _elements(events: _Events) -> Iterator[Any]:
    for kind, value in events:
        if kind == "end_array":
            return
        yield _value(kind, value, events)
    raise EOFError


def _value(kind: str, value: Any, events: _Events) -> Any:
    if kind != "start_map":
        return list(_elements(events)) if kind == "start_array" else value
    members: dict[str, Any] = {}
    for kind, value in events:
        if kind == "map_key":
            key = value
        elif kind == "end_map":
            return members
        else:
            members[key] = _value(kind, value, events)
    raise EOFError
