"""Reading the standings outside a show, once they have caught up with the journals."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from bot.chat.twitch.addresses import channel_name
from bot.records.journal.entries import Start
from bot.records.journal.lines import read_journal
from bot.records.names.gate import Gate
from bot.records.names.rules_file import load_rules
from bot.records.standings.ledger import Ledger, catch_up, show_of
from bot.records.standings.store import Nights, Store
from bot.records.standings.store_file import FAILURES, standings_file, store_in_memory, with_store
from bot.records.upkeep import Upkeep
from common.errors import UserError
from common.leaderboard import Standing

_Answer = TypeVar("_Answer")


def read_standings(
    channel: str | None, count: int | None, *, season: int | None = None, tonight: bool = False
) -> list[Standing]:
    """By default of the channel that played last."""

    def read(store: Store) -> list[Standing]:
        known = store.logins()
        now = store.calendar(channel_name(channel) if channel else next(iter(known), ""))
        if channel and known and not (now.night or now.season > 1):
            raise UserError(f"There are no standings of {channel_name(channel)}. Choose {', '.join(known)}.")
        if season and season > now.season:
            raise UserError(f"There is no season {season} yet. The latest is {now.season}.")
        night = Nights(now.channel, now.season, now.night, now.night)
        rows = store.best_of(night) if tonight else store.best(now.channel, season or now.season)
        return Gate(load_rules()).listed(rows, count)

    try:
        return _consult(read)
    except (OSError, sqlite3.Error) as error:
        raise UserError(
            f"{standings_file()} cannot be read ({error}). Close any program that has it open, and try again."
        ) from None


def read_gate() -> Gate:
    with suppress(*FAILURES):
        return _consult(lambda _: Gate(load_rules()))
    return Gate()


def standings_of(journal: Path, gate: Gate, count: int) -> list[Standing]:
    """Its night's, as stored. A night that is not in the store is worked out from the journal alone."""
    start = next(entry for entry in read_journal(journal, votes=False) if isinstance(entry, Start))

    def read(store: Store) -> list[Standing] | None:
        nights = store.nights_of(show_of(start))
        return gate.listed(store.best_of(nights), count) if nights else None

    with suppress(*FAILURES):
        if gate.rules and (stored := _consult(read)) is not None:
            return stored
    Ledger(lambda: read_journal(journal)).pay(store := store_in_memory())
    return read(store) or []


def _consult(job: Callable[[Store], _Answer]) -> _Answer:
    def when_caught_up(store: Store) -> _Answer:
        catch_up(store)  # in a copy, if the file is read-only
        return job(store)

    Upkeep().run()
    return with_store(when_caught_up, may_copy=True) if standings_file().exists() else job(store_in_memory())
