"""The kinds of show. Each has a format, which is one file here."""

from bot.formats import belt, ladder, series, tournament

KINDS = {
    "ladder": ladder.LADDER,
    "belt": belt.BELT,
    "duel": series.DUEL,
    "tournament": tournament.TOURNAMENT,
    "yourself": series.YOURSELF,
    "brb": tournament.BE_RIGHT_BACK,
}
