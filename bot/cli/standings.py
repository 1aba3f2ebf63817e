"""`standings`: the viewers' points, in the terminal."""

import json
from contextlib import closing
from typing import Annotated

from bot.cli.parser import Argument
from bot.settings.output import JsonSettings, StandingsSettings
from common.errors import UserError
from common.leaderboard import Standing
from common.terminal import printable

_TABLE_ROWS = 20
_ALL = -1  # as SQLite's LIMIT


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
    rows = _read(channel, which, which.top or (_ALL if output.json_ else _TABLE_ROWS))
    if output.json_:
        print(json.dumps([row._asdict() for row in rows], indent=2))
    elif rows:
        _print_table(rows)
    else:
        print("Nobody has points yet. Viewers earn them in `crowdfight live`.")


def _read(channel: str | None, which: StandingsSettings, count: int) -> list[Standing]:
    import sqlite3

    from bot.chat.twitch.addresses import channel_name
    from bot.standings.store import Store, standings_file

    if not (path := standings_file()).exists():
        return []
    try:
        with closing(Store(path, channel_name(channel) if channel else "")) as store:
            known = store.channels()
            if channel and known and store.channel not in known:
                raise UserError(f"There are no standings of {store.channel}. Choose {', '.join(known)}.")
            store.channel = store.channel or next(iter(known), "")
            if which.season and which.season > store.season():
                raise UserError(f"There is no season {which.season} yet. The latest is {store.season()}.")
            return store.best_of_night(count) if which.tonight else store.best(count, season=which.season)
    except sqlite3.Error as error:
        raise UserError(f"{path} cannot be read ({error}). If that goes on, put back a copy of it.") from None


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
        table.add_row(str(rank), Text(printable(row.name)), f"{row.points:,}", f"{row.rounds:,}")
    Console().print(table)
