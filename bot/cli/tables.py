"""Tables for the terminal, which stay whole however narrow it is."""

from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table

from common.terminal import printable

_WIDER_THAN_ANY = 100_000


def print_table(
    title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], *, text_columns: int = 1
) -> None:
    """The columns after the first `text_columns` hold numbers, and are set to the right."""
    table = Table(box=None, pad_edge=False)
    for place, column in enumerate(columns):
        table.add_column(printable(column), justify="left" if place < text_columns else "right")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    console = Console(width=_WIDER_THAN_ANY, markup=False, emoji=False, highlight=False)
    lines = ("".join(part.text for part in line).rstrip() for line in console.render_lines(table, pad=False))
    print(title, *(f"  {line}" for line in lines), "", sep="\n")
