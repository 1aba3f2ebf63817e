"""Fingerprints as tables, for the terminal and the page. `figures` is what `fingerprint --json` prints."""

from collections.abc import Mapping
from typing import Any, NamedTuple

Figures = Mapping[str, Any]

TELLS = {"idle": "Idle, %", "hits": "Hits, %", "specials": "Specials, %", "key_hold": "Key hold, frames"}


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[object]]
    text_columns: int


def all_tables(figures: Figures) -> list[Table]:
    tables = matrix(figures), tells(figures), direct(figures), indirect(figures), habits(figures)
    return [table for table in tables if table.rows]


def matrix(figures: Figures) -> Table:
    fields = (figures[key] for key in ("players", "rounds", "trigrams", "self_similarity", "similarity"))
    rows: list[list[object]] = [
        [number, player, rounds, trigrams, *(f"{value:.2f}" for value in (own, *row))]
        for number, (player, rounds, trigrams, own, row) in enumerate(zip(*fields, strict=True), start=1)
    ]
    columns = ["#", "Player", "Rounds", "Trigrams", "Self", *(str(row[0]) for row in rows)]
    return Table("Similarity (Self is between the halves of a player's own data)", columns, rows, 2)


def tells(figures: Figures) -> Table:
    people = figures["people"]
    rows: list[list[object]] = [["People", *(f"{low} to {high}" for low, high in people.values()), ""]]
    for player, own in zip(figures["players"], figures["tells"], strict=True):
        cells = ("unknown" if own[name] is None else f"{own[name]:.0f}" for name in people)
        odd = sum(is_unlike_people(own[name], bounds) for name, bounds in people.items())
        rows.append([player, *cells, odd])
    columns = ["Player", *(TELLS[name] for name in people), "Unlike people"]
    return Table("Tells: what gives a program away", columns, rows, 1)


def is_unlike_people(value: float | None, bounds: tuple[int, int]) -> bool:
    return value is not None and not bounds[0] <= round(value) <= bounds[1]


def direct(figures: Figures) -> Table:
    rows = [[*link["players"], f"{link['similarity']:.2f}"] for link in figures["direct"]]
    return Table("Direct similarity: opponents in one match", ["Player", "Opponent", "Similarity"], rows, 2)


def indirect(figures: Figures) -> Table:
    rows = []
    for link in figures["indirect"]:
        one, other = link["players"]
        rows.append([one, "itself" if one == other else other, link["links"], span(link)])
    return Table("Indirect similarity: across matches", ["Player", "And", "Links", "Similarity"], rows, 2)


def habits(figures: Figures) -> Table:
    rows = [
        [
            habit["player"],
            " > ".join(habit["sequence"]),
            f"{habit['frequency']:.1%}",
            f"{habit['other_frequency']:.1%}",
        ]
        for habit in figures["habits"]
    ]
    columns = ["Player", "Sequence of state/action", "Its share", "The other's"]
    return Table("The sequences that set two players apart", columns, rows, 2)


def span(link: Mapping[str, Any]) -> str:
    return " to ".join(dict.fromkeys(f"{link[end]:.2f}" for end in ("low", "high")))
