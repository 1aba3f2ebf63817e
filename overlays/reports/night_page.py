"""A night's report as one page."""

from datetime import UTC

from overlays.reports import night_plots
from overlays.reports.document import Html, page, section, table, tag, tiles
from overlays.reports.night import NEAR_TARGET, SWING_SECONDS, Night, PlayedRound, Swing, Turnout
from overlays.reports.wording import clock, counted
from overlays.snapshot import Side

_SWINGS = 5
_NO_FIGURE = "–"


def night_page(night: Night, turnout: Turnout) -> Html:
    source = {
        "live": f"Live in {night.channel}'s chat",
        "replay": f"A replay of {night.channel}",
        "rehearsal": "A rehearsal with a simulated crowd",
    }[night.source]
    began = f"{night.began.astimezone(UTC):%Y-%m-%d %H:%M} UTC"
    swings = night.swings(_SWINGS)
    return page(
        f"{night.names['agent']} {night.score.agent} – {night.score.opponent} {night.names['opponent']}",
        f"{source} · {began} · {clock(night.duration)} long · {counted(len(night.rounds), 'round')}",
        _headlines(night, turnout),
        _timeline(night, swings),
        _swings(night, swings),
        _rounds(night),
        _voters(night, turnout),
        *_interruptions(night),
    )


def _headlines(night: Night, turnout: Turnout) -> Html:
    gap = (_NO_FIGURE, "from the target: there was no fight")
    if following := night.following():
        near = f"within {NEAR_TARGET} HP for {following[1]:.0%} of the fight"
        gap = (f"{following[0]:.0f} HP", f"from the target on average, and {near}")
    return tiles(
        (
            f"{turnout.voters:,}",
            f"{'voter' if turnout.voters == 1 else 'voters'} cast {counted(turnout.votes, 'vote')}",
        ),
        _win_rate(night, "cheer"),
        _win_rate(night, "jeer"),
        gap,
    )


def _win_rate(night: Night, side: Side) -> tuple[str, str]:
    won, played = night.record_when(side)
    if not played:
        return _NO_FIGURE, f"win rate when {side}ed: there was no such round"
    return f"{won / played:.0%}", f"win rate when {side}ed: {night.cheer_side_name} won {won} of {played}"


def _timeline(night: Night, swings: list[Swing]) -> Html:
    title = "The crowd and the fight"
    if not night.samples:
        return section(title, "The show ended within its first second.")
    explanation = f"F is where the votes stand. It sets the lead that {night.names['agent']} aims for."
    return section(title, explanation, night_plots.timeline(night, swings))


def _swings(night: Night, swings: list[Swing]) -> Html:
    title = "Moments to clip"
    if not swings:
        return section(title, "The crowd never swung far enough to make one.")
    rows = (
        (
            rank,
            f"{clock(swing.before.time)} to {clock(swing.after.time)}",
            f"{swing.before.utc.astimezone(UTC):%H:%M:%S}",
            night.names[swing.favours],
            f"{swing.before.f:+.2f} to {swing.after.f:+.2f}",
        )
        for rank, swing in enumerate(swings, start=1)
    )
    explanation = f"The crowd's biggest swings within {SWING_SECONDS} seconds, numbered as in the plot."
    return section(
        title, explanation, table(["#", "Into the show", "UTC", "Towards", "F"], rows, text_columns=4)
    )


def _rounds(night: Night) -> Html:
    if not night.rounds:
        return section("Rounds", "No round was played to its end.")
    agent = night.names["agent"]
    columns = [
        "#",
        "Start",
        "Against",
        "Winner",
        "Ended by",
        "Length",
        f"{agent}'s lead",
        *night.words.values(),
    ]
    return section(
        "Rounds",
        "A viewer counts once, for their last vote in the round. The larger side makes it cheered or jeered.",
        table(columns, (_round(night, played) for played in night.rounds), text_columns=5),
    )


def _round(night: Night, played: PlayedRound) -> list[object]:
    return [
        played.number,
        clock(played.start),
        played.opponent,
        tag("span", night.names[played.winner], class_=played.winning_side or "")
        if played.winner
        else "Draw",
        "Knock-out" if played.knockout else "Time",
        f"{played.end - played.start:.0f} s",
        f"{played.lead:+} HP",
        tag("span", f"{played.cheers:,}", class_="cheer" if played.cheers > played.jeers else ""),
        tag("span", f"{played.jeers:,}", class_="jeer" if played.jeers > played.cheers else ""),
    ]


def _voters(night: Night, turnout: Turnout) -> Html:
    if not turnout.votes:
        return section("Voters", "Nobody voted.")
    rows = ((regular.name, f"{regular.cheers:,}", f"{regular.jeers:,}") for regular in turnout.regulars)
    return section(
        "Voters",
        "When chat voted, and who voted most. Anyone banned or timed out is left off the list.",
        night_plots.votes_by_minute(night, turnout),
        table(["Viewer", *night.words.values()], rows),
    )


def _interruptions(night: Night) -> list[Html]:
    if not night.interruptions:
        return []
    rows = (
        (clock(lapse.start), lapse.part, lapse.detail, clock(lapse.end - lapse.start))
        for lapse in night.interruptions
    )
    listing = table(["Start", "Lost", "Cause", "Length"], rows, text_columns=3)
    return [section("Outages", "Times when chat, the game or OBS could not be reached.", listing)]
