"""The rows of a table that a spreadsheet exported or a person typed."""

import csv
from collections import Counter, deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from bot.records.logs.columns import fold, missing_roles
from bot.records.logs.stamps import parse_stamp

_SEPARATORS = (",", ";", "\t", "|")
_MOST_LINES_IN_A_ROW = 20
_MOST_COLUMNS = 100


@dataclass(frozen=True)
class Layout:
    separator: str
    header: list[str]
    lines_above: int  # the header, and any title over it
    notes: tuple[str, ...] = ()

    @property
    def columns(self) -> list[str]:
        """One that has no name, or shares it with another, goes by its number as well."""
        counts = Counter(map(fold, self.header))
        return [
            name if fold(name) and counts[fold(name)] == 1 else f"{name if fold(name) else 'column'} {number}"
            for number, name in enumerate(self.header, start=1)
        ]

    def with_row_names(self, lines: list[str]) -> Self:
        """R numbers its rows, and may leave that column out of the header."""
        rows = [_cells(line, self.separator) for line in lines[self.lines_above :] if line.strip()]
        is_one_wider = all(len(cells) == len(self.header) + 1 and cells[0].isdecimal() for cells in rows)
        places = [place for place, name in enumerate(self.header) if "time" not in missing_roles([name], {})]
        if rows and is_one_wider and any(_holds_times(rows, place + 1) for place in places):
            return replace(self, header=["", *self.header])
        return self


def find_header(lines: list[str], chosen: Mapping[str, str]) -> Layout | None:
    """The first line that names the time, user and message columns; else the first that names two of them."""
    names = {role: name for role, name in chosen.items() if not name.isdecimal()}
    layouts = [
        Layout(separator, _cells(line, separator), number)
        for number, line in enumerate(lines, start=1)
        for separator in _SEPARATORS
        if separator in line
    ]
    near = [layout for layout in layouts if len(missing_roles(layout.header, names)) <= 1]
    return min(near, key=lambda layout: len(missing_roles(layout.header, names)), default=None)


def guess_layout(lines: list[str], *, needs_times: bool, is_chosen: bool) -> Layout | None:
    """For a table of three columns or more, whose header is missing or has no usual names."""
    filled = [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    for separator in _SEPARATORS:
        wide = {number: cells for number, line in filled if len(cells := _cells(line, separator)) >= 3}
        if len(rows := list(wide.values())) * 2 <= len(filled):
            continue
        width = min(map(len, rows))
        timed = [place for place in range(min(width, _MOST_COLUMNS)) if _holds_times(rows[1:] or rows, place)]
        is_even = len(rows) > 1 and Counter(map(len, rows)).most_common(1)[0][1] == len(filled)
        if not (timed or (is_even and not needs_times)):
            continue
        is_numbered = (
            ",".join(rows[0]).lstrip(",").startswith("0,1,2")
        )  # pandas' header, where it has no names
        if is_numbered or not any(parse_stamp(rows[0][place]) for place in timed):
            return Layout(separator, rows[0], min(wide))
        if not is_chosen and timed[:1] == [0] and (width == 3 or _holds_senders(rows, timed)):
            note = "The table has no header. Took its columns for time, user and message."
            return Layout(separator, ["time", "user", "message"], 0, (note,))
        return Layout(separator, [""] * width, 0)
    return None


def _holds_times(rows: list[list[str]], place: int) -> bool:
    return sum(parse_stamp(cells[place]) is not None for cells in rows) * 2 > len(rows)


def _holds_senders(rows: list[list[str]], timed: list[int]) -> bool:
    """Whether the second of many columns does, and not times, ids or the channel's name."""
    return timed == [0] and len({cells[1] for cells in rows}) > 1


def table_rows(lines: Iterator[str], layout: Layout) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row by column name, with the number of its first line."""
    numbered = islice(enumerate(lines, start=1), layout.lines_above, None)
    ahead: deque[tuple[int, str]] = deque()
    columns = layout.columns
    while True:
        ahead.extend(islice(numbered, _MOST_LINES_IN_A_ROW - len(ahead)))
        if not ahead:
            return
        number, line = ahead.popleft()
        cells = _quoted_cells([line], layout.separator) or _spanning_cells(line, ahead, layout)
        is_rule = not any(cell.strip(" -:") for cell in cells)
        if cells != layout.header and not is_rule:
            yield number, dict(zip(columns, cells, strict=False))


def _spanning_cells(line: str, ahead: deque[tuple[int, str]], layout: Layout) -> list[str]:
    """A quoted cell may hold line breaks, but a quote that someone typed must not swallow later rows."""
    lines = [line]
    for _, following in ahead if '"' in line else ():
        cells = following.split(layout.separator)
        if len(cells) >= len(layout.header) and parse_stamp(cells[0]):
            break
        lines.append(following)
        if '"' in following and len(cells := _quoted_cells(lines, layout.separator)) == len(layout.header):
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
