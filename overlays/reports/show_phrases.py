"""What both a night's report and the terminal say of it. It loads no Matplotlib."""

from common.model import ClockName
from common.summary import ShowSummary
from overlays.reports.document import clock, counted

# The most useful for finding a moment comes first.
CLOCKS: dict[ClockName, str] = {
    "log": "in the log",
    "time of day": "by the log's clock",
    "stream": "in the stream",
    "recording": "in the recording",
}


def score_line(summary: ShowSummary, *, as_title: bool = False) -> str:
    if summary.rounds and all(each.is_for_belt for each in summary.rounds):
        return f"{counted(len(summary.rounds), 'fight')} for the belt"
    if summary.rounds and all(each.floor for each in summary.rounds):
        return f"{counted(len(summary.climbs), 'fight')} on the ladder, as far as floor {top_floor(summary)}"
    names, score, fighters = summary.names, summary.score, len(summary.records())
    fighters = max(
        fighters, len({its.name for each in summary.rounds for its in each.corners if each.is_called})
    )
    draws = f", {counted(score.draws, 'draw')}" if score.draws else ""
    if fighters > 2:
        return f"{counted(len(summary.rounds), 'round')} among {fighters} fighters{draws}"
    if as_title:
        return f"{names['agent']} {score.agent} – {score.opponent} {names['opponent']}{draws}"
    return f"{names['agent']} {score.agent}, {names['opponent']} {score.opponent}{draws}"


def top_floor(summary: ShowSummary) -> int:
    reached = (each.floor + bool(each.winner and each.winner.role == "agent") for each in summary.climbs)
    return max(reached, default=1)


def when(summary: ShowSummary, time: float) -> str:
    for name, phrase in CLOCKS.items():
        if (seconds := summary.outside_time(time, name)) is not None:
            return f"{clock(seconds)} {phrase}"
    return f"{clock(time)} into the show"
