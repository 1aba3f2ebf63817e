"""The few lines that a show ends with."""

from collections.abc import Iterator
from pathlib import Path

from bot.journal.night import read_night, read_turnout
from common.errors import UserError
from common.terminal import printable
from overlays.reports.night import NEAR_TARGET, Night
from overlays.reports.wording import clock, counted
from overlays.snapshot import Side

# A show must be gone within three seconds of Ctrl-C, so a long journal's figures are left to the report.
_BYTES_FOR_VOTES = 2_000_000
_BYTES_FOR_ANYTHING = 12_000_000
_SIDES: tuple[Side, ...] = ("cheer", "jeer")


def closing_lines(path: Path) -> list[str]:
    """Plain text. None at all if the journal could not be written."""
    try:
        lines = list(_figures(path))
    except (OSError, UserError):
        return []
    return [
        printable(line) for line in [*lines, f"Journal: {path}", "For the full report: crowdfight report"]
    ]


def _figures(path: Path) -> Iterator[str]:
    size = path.stat().st_size
    if size > _BYTES_FOR_ANYTHING:
        return
    night = read_night(path)
    yield _score(night)
    if size <= _BYTES_FOR_VOTES:
        turnout = read_turnout(path)
        crowd = "simulated voter" if night.source == "rehearsal" else "voter"
        yield f"{counted(turnout.voters, crowd)} cast {counted(turnout.votes, 'vote')}."
    records = [(side, *night.record_when(side)) for side in _SIDES]
    if wins := [f"{won} of {played} when {side}ed" for side, won, played in records if played]:
        yield f"{night.cheer_side_name} won {', and '.join(wins)}."
    if following := night.following():
        yield (
            f"{night.names['agent']} was {following[0]:.0f} HP from the crowd's target on average, "
            f"and within {NEAR_TARGET} HP for {following[1]:.0%} of the fight."
        )
    for swing in night.swings(1):
        before, after = swing.before, swing.after
        yield f"Biggest swing: at {clock(before.time)}, F went from {before.f:+.2f} to {after.f:+.2f}."


def _score(night: Night) -> str:
    draws = f", {counted(night.score.draws, 'draw')}" if night.score.draws else ""
    score = f"{night.names['agent']} {night.score.agent}, {night.names['opponent']} {night.score.opponent}"
    return f"{score}{draws}, in {clock(night.duration)}."
