"""The terminal: tables on standard output, and logs and progress on standard error."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import SimpleQueue

from rich.console import Console, RenderableType
from rich.table import Table

from common.terminal import printable

_OUR_PACKAGES = ("agents", "bot", "overlays")
_WIDER_THAN_ANY = 100_000  # so that a table stays whole, however narrow the terminal

console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


class _Handler(logging.Handler):
    """Prints through the console, which keeps a progress bar or the status line below the log."""

    def emit(self, record: logging.LogRecord) -> None:
        text = "\n".join(map(printable, self.format(record).split("\n")))
        with suppress(OSError):  # a terminal that has closed, or a full disk, must not stop the work
            console.print(text, style="yellow" if record.levelno >= logging.WARNING else None)


def start_logging(*, verbose: bool) -> None:
    """Libraries stay at warnings even when verbose: their debug logs can hold tokens."""
    layout = "%(asctime)s %(name)s: %(message)s" if verbose else "%(message)s"
    logging.basicConfig(level=logging.WARNING, format=layout, handlers=[_Handler()], force=True)
    for package in _OUR_PACKAGES:
        logging.getLogger(package).setLevel(logging.DEBUG if verbose else logging.INFO)


@contextmanager
def status_in_background(status: Callable[[], RenderableType]) -> Iterator[None]:
    """Keeps a status line below the log, and leaves all writing to threads.

    A terminal can block for as long as it likes: Windows' does from a click in it until the next key.
    """
    from logging.handlers import QueueHandler, QueueListener

    from rich.live import Live

    root = logging.getLogger()
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    writer = QueueListener(records, *root.handlers)
    with Live(
        console=console, get_renderable=status, transient=True, redirect_stdout=False, refresh_per_second=2
    ):
        root.handlers = [QueueHandler(records)]
        writer.start()
        try:
            yield
        finally:
            root.handlers = list(writer.handlers)
            writer.stop()


@contextmanager
def progress(description: str, total: float | None = None) -> Iterator[Callable[[float], None]]:
    """A bar, in a terminal only. Tell the function that this gives how much is done."""
    if not console.is_terminal:
        yield lambda done: None
        return
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda done: bar.update(task, completed=done)


def print_table(
    title: str, columns: Sequence[str], rows: Iterable[Sequence[object]], *, text_columns: int = 1
) -> None:
    """The columns after the first `text_columns` hold numbers, and are set to the right."""
    table = Table(box=None, pad_edge=False)
    for place, column in enumerate(columns):
        table.add_column(printable(column), justify="left" if place < text_columns else "right")
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    wide = Console(width=_WIDER_THAN_ANY, markup=False, emoji=False, highlight=False)
    lines = ("".join(part.text for part in line).rstrip() for line in wide.render_lines(table, pad=False))
    print(title, *(f"  {line}" for line in lines), "", sep="\n")
