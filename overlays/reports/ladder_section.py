"""The ladder's part of a night's report."""

from common.model import PlayedRound, corner_of
from common.summary import ShowSummary
from overlays.reports.document import Html, clock, counted, section, table, tiles
from overlays.reports.show_phrases import top_floor

_NEWS = {"floor_won": "Won", "lap_won": "Won the lap", "life_lost": "Lost a life", "run_over": "Run over"}


def ladder_tiles(summary: ShowSummary) -> Html:
    exchanges = [each for played in summary.climbs for each in summary.exchanges_of(played)]
    bluffs = [each for each in exchanges if each.was_bluff]
    won = sum(bool(each.winner and each.winner.role == "agent") for each in summary.climbs)
    return tiles(
        (f"Floor {top_floor(summary)}", "was the highest that chat reached"),
        (str(won), f"won, of {counted(len(summary.climbs), 'fight')}"),
        (
            str(sum(each.outcome == "won" for each in exchanges)),
            f"right, of {counted(len(exchanges), 'call')}",
        ),
        (str(sum(each.outcome == "won" for each in bluffs)), f"read, of {counted(len(bluffs), 'bluff')}"),
    )


def ladder_section(summary: ShowSummary) -> list[Html]:
    if not (fights := [each for each in summary.rounds if each.floor]):
        return []

    def row(played: PlayedRound) -> list[object]:
        boss = f"{played.floor}. {corner_of(played.corners, 'opponent').name}"
        outcomes = ", ".join(each.outcome for each in summary.exchanges_of(played))
        return [boss, _NEWS.get(played.news, "Nobody called"), outcomes, clock(played.start)]

    listing = table(["Floor", "Result", "Chat's calls", "Start"], map(row, fights), text_columns=3)
    return [section("The ladder", "Each fight of the night, in order.", listing)]
