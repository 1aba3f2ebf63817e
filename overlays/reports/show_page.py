"""A night's report as one page."""

from datetime import UTC

from common.model import PlayedRound, Team, corner_of, lead_of, side_of
from common.summary import NEAR_TARGET, SWING_SECONDS, ShowSummary, Swing, Turnout
from overlays.reports import show_plots
from overlays.reports.document import Html, clock, counted, page, section, table, tag, tiles

_SWINGS = 5
_NO_FIGURE = "–"


def show_page(summary: ShowSummary, turnout: Turnout) -> Html:
    source = {
        "live": f"Live in {summary.channel}'s chat",
        "replay": f"A replay of {summary.channel}",
        "rehearsal": "A rehearsal with a simulated crowd",
    }[summary.source]
    began = f"{summary.began.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    names, score, swings = summary.names, summary.score, summary.swings(_SWINGS)
    return page(
        f"{names['agent']} {score.agent} – {score.opponent} {names['opponent']}",
        f"{source} · {began} · {clock(summary.duration)} long · {counted(len(summary.rounds), 'round')}",
        _headlines(summary, turnout),
        _timeline(summary, swings),
        _swings(summary, swings),
        _rounds(summary),
        _voters(summary, turnout),
        *_interruptions(summary),
    )


def _headlines(summary: ShowSummary, turnout: Turnout) -> Html:
    reason = "there was none, as chat set the agent's skill" if summary.steers_skill else "there was no fight"
    gap = (_NO_FIGURE, f"from the target: {reason}")
    if following := summary.following():
        near = f"within {NEAR_TARGET} HP for {following[1]:.0%} of the fight"
        gap = (f"{following[0]:.0f} HP", f"from the target on average, and {near}")
    return tiles(
        (
            f"{turnout.voters:,}",
            f"{'voter' if turnout.voters == 1 else 'voters'} cast {counted(turnout.votes, 'vote')}",
        ),
        _win_rate(summary, "cheer"),
        _win_rate(summary, "jeer"),
        gap,
    )


def _win_rate(summary: ShowSummary, team: Team) -> tuple[str, str]:
    won, played = summary.record_when(team)
    if not played:
        return _NO_FIGURE, f"win rate when {team}ed: there was no such round"
    return f"{won / played:.0%}", f"win rate when {team}ed: {summary.cheered_name} won {won} of {played}"


def _timeline(summary: ShowSummary, swings: list[Swing]) -> Html:
    title = "The crowd and the fight"
    if not summary.samples:
        return section(title, "The show ended within its first second.")
    agent = summary.names["agent"]
    effect = f"how well {agent} fights" if summary.steers_skill else f"the lead that {agent} aims for"
    explanation = f"F is where the votes stand. It sets {effect}."
    return section(title, explanation, show_plots.timeline(summary, swings))


def _swings(summary: ShowSummary, swings: list[Swing]) -> Html:
    title = "Moments to clip"
    if not swings:
        return section(title, "The crowd never swung far enough to make one.")
    rows = (
        (
            rank,
            f"{clock(swing.before.time)} to {clock(swing.after.time)}",
            f"{swing.before.utc.astimezone(UTC):%H:%M:%S}",
            summary.names[swing.favours],
            f"{swing.before.f:+.2f} to {swing.after.f:+.2f}",
        )
        for rank, swing in enumerate(swings, start=1)
    )
    explanation = f"The crowd's biggest swings within {SWING_SECONDS} seconds, numbered as in the plot."
    return section(
        title, explanation, table(["#", "Into the show", "UTC", "Towards", "F"], rows, text_columns=4)
    )


def _rounds(summary: ShowSummary) -> Html:
    if not summary.rounds:
        return section("Rounds", "No round was played to its end.")
    agent = summary.names["agent"]
    columns = [
        "#",
        "Start",
        "Against",
        "Winner",
        "Ended by",
        "Length",
        f"{agent}'s lead",
        *summary.words.values(),
    ]
    return section(
        "Rounds",
        "A viewer counts once, for their last vote in the round. The larger side makes it cheered or jeered.",
        table(columns, map(_round, summary.rounds), text_columns=5),
    )


def _round(played: PlayedRound) -> list[object]:
    winner, cheers, jeers = played.winner, played.voters["cheer"], played.voters["jeer"]
    return [
        played.number,
        clock(played.start),
        corner_of(played.corners, "opponent").player,
        tag("span", winner.name, class_=winner.team) if winner else "Draw",
        "Knock-out" if played.result.knockout else "Time",
        f"{played.time - played.start:.0f} s",
        f"{lead_of(played.result.hp, side_of(played.corners, 'agent')):+} HP",
        tag("span", f"{cheers:,}", class_="cheer" if cheers > jeers else ""),
        tag("span", f"{jeers:,}", class_="jeer" if jeers > cheers else ""),
    ]


def _voters(summary: ShowSummary, turnout: Turnout) -> Html:
    if not turnout.votes:
        return section("Voters", "Nobody voted.")
    rows = ((regular.name, f"{regular.cheers:,}", f"{regular.jeers:,}") for regular in turnout.regulars)
    return section(
        "Voters",
        "When chat voted, and who voted most. Anyone banned or timed out is left off the list.",
        show_plots.votes_by_minute(summary, turnout),
        table(["Viewer", *summary.words.values()], rows),
    )


def _interruptions(summary: ShowSummary) -> list[Html]:
    if not summary.interruptions:
        return []
    rows = (
        (clock(lapse.start), lapse.part, lapse.detail, clock(lapse.end - lapse.start))
        for lapse in summary.interruptions
    )
    listing = table(["Start", "Lost", "Cause", "Length"], rows, text_columns=3)
    return [
        section(
            "Outages", "Times when chat, the game, OBS or the journal's disk could not be reached.", listing
        )
    ]
