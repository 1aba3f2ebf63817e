"""Reading the standings outside a show."""

import sqlite3
from contextlib import closing

from bot.chat.twitch.addresses import channel_name
from bot.standings.store import Store, standings_file
from common.errors import UserError
from common.leaderboard import Standing


def read_standings(
    channel: str | None, count: int, *, season: int | None = None, tonight: bool = False
) -> list[Standing]:
    """By default of the channel that played last."""
    if not (path := standings_file()).exists():
        return []
    try:
        with closing(Store(path, channel_name(channel) if channel else "")) as store:
            known = store.channels()
            if channel and known and store.channel not in known:
                raise UserError(f"There are no standings of {store.channel}. Choose {', '.join(known)}.")
            store.channel = store.channel or next(iter(known), "")
            if season and season > store.season():
                raise UserError(f"There is no season {season} yet. The latest is {store.season()}.")
            return store.best_of_night(count) if tonight else store.best(count, season=season)
    except sqlite3.Error as error:
        raise UserError(f"{path} cannot be read ({error}). If that goes on, put back a copy of it.") from None
