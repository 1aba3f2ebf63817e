"""The rows of a table that a spreadsheet exported or a person typed."""

import csv
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from bot.logs.columns import missing_roles
from bot.logs.stamps import parse_stamp

_SEPARATORS = (",", ";", "\t", "|")
_MOST_LINES_IN_A_ROW = 20


@dataclass(frozen=True)
class Layout:
    separator: str
    columns: list[str]
    lines_above: int  # the header, and any title over it


def find_header(lines: list[str]) -> Layout | None:
    """The first line that names the time, user and message columns; else the first that names two of them."""
    layouts = [
        Layout(separator, _cells(line, separator), number)
        for number, line in enumerate(lines, start=1)
        for separator in _SEPARATORS
        if separator in line
    ]
    near = [layout for layout in layouts if len(missing_roles(layout.columns)) <= 1]
    return min(near, key=lambda layout: len(missing_roles(layout.columns)), default=None)


def guess_layout(lines: list[str]) -> Layout | None:
    """For a table without a header: three columns or more, of which the first holds times."""
    filled = [line for line in lines if line.strip()]
    for separator in _SEPARATORS:
        rows = (_cells(line, separator) for line in filled)
        if sum(len(cells) >= 3 and parse_stamp(cells[0]) is not None for cells in rows) > len(filled) / 2:
            return Layout(separator, ["time", "user", "message"], 0)
    return None


def table_rows(lines: Iterator[str], layout: Layout) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row by column name, with the number of its first line."""
    numbered = islice(enumerate(lines, start=1), layout.lines_above, None)
    ahead: deque[tuple[int, str]] = deque()
    while True:
        ahead.extend(islice(numbered, _MOST_LINES_IN_A_ROW - len(ahead)))
        if not ahead:
            return
        number, line = ahead.popleft()
        cells = _quoted_cells([line], layout.separator) or _spanning_cells(line, ahead, layout)
        is_rule = not any(cell.strip(" -:") for cell in cells)
        if cells != layout.columns and not is_rule:
            yield number, dict(zip(layout.columns, cells, strict=False))


def _spanning_cells(line: str, ahead: deque[tuple[int, str]], layout: Layout) -> list[str]:
    """A quoted cell may hold line breaks, but a quote that someone typed must not swallow later rows."""
    lines = [line]
    for _, following in ahead if '"' in line else ():
        cells = following.split(layout.separator)
        if len(cells) >= len(layout.columns) and parse_stamp(cells[0]):
            break
        lines.append(following)
        if '"' in following and len(cells := _quoted_cells(lines, layout.separator)) == len(layout.columns):
            for _ in lines[1:]:
                ahead.popleft()
            return cells
    return _cells(line, layout.separator)


def _quoted_cells(lines: list[str], separator: str, *, strict: bool = True) -> list[str]:
    """No cells if the quotes are not as CSV has them."""
    try:
        return next(csv.reader(["\n".join(lines)], delimiter=separator, skipinitialspace=True, strict=strict))
    except csv.Error:
        return []


def _cells(line: str, separator: str) -> list[str]:
    return _quoted_cells([line], separator, strict=False) or line.split(separator)
