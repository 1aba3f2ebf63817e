"""`standings`: the viewers' points, in the terminal."""

import json
from typing import Annotated

from bot.cli.parser import Argument
from bot.settings.output import JsonSettings, StandingsSettings
from common.leaderboard import Standing
from common.terminal import printable

_TABLE_ROWS = 20


def standings(
    which: StandingsSettings,
    output: JsonSettings,
    channel: Annotated[
        str | None, Argument(metavar="[CHANNEL]", help="By default the latest to play.")
    ] = None,
) -> None:
    """List the viewers with the most points.

    Example: crowdfight standings mychannel --tonight --top 5
    """
    from bot.records.standings.reading import read_standings

    count = which.top or (None if output.json_ else _TABLE_ROWS)
    rows = read_standings(channel, count, season=which.season, tonight=which.tonight)
    if output.json_:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    elif rows:
        _print_table(rows)
    else:
        print("Nobody has points yet. Viewers earn them in `crowdfight live`.")


def _print_table(rows: list[Standing]) -> None:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table(
        Column("#", justify="right"),
        "Viewer",
        *(Column(title, justify="right") for title in ("Points", "Rounds")),
        box=None,
    )
    ranks: dict[int, int] = {}  # by points, since equal points share a rank
    for place, row in enumerate(rows, start=1):
        rank = ranks.setdefault(row.points, place)
        table.add_row(str(rank), Text(printable(row.as_shown().name)), f"{row.points:,}", f"{row.rounds:,}")
    Console().print(table)
