"""Proving the engine against a recording: the same keys must give the same frames."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

from agents.engine.character_files import load_character
from agents.engine.commands import keys_from_letters
from agents.engine.constants import MAX_ENERGY
from agents.engine.frame import Timeline, give_energy, new_timeline, play_frame
from agents.engine.state import Matchup
from agents.engine.views import describe_fight
from agents.games.game import judge
from agents.plan import Rules
from agents.records import as_plain
from agents.traces.reading import read_trace
from common.errors import UserError


class TraceCheck(NamedTuple):
    frames: int  # that agreed
    difference: str | None


def check_trace(path: Path, characters: Path | None) -> TraceCheck:
    header, lines = read_trace(path)
    timeline = _timeline_for(header, path, characters)
    start = {"max_energy": [MAX_ENERGY] * 2, "initial": describe_fight(timeline.fights[-1], timeline.matchup)}
    if difference := first_difference(header, start):
        return TraceCheck(0, f"header: {difference}")
    return _check_frames(header, lines, timeline, path)


def _check_frames(
    header: dict[str, Any], lines: Iterator[dict[str, Any]], timeline: Timeline, path: Path
) -> TraceCheck:
    fights, matchup = list(timeline.fights), as_plain(timeline.matchup)
    frames, end = 0, "stopped"
    for frame, line in enumerate(lines):
        if end != "stopped":
            return TraceCheck(frames, f"frame {frame}: the engine ended the round a frame earlier")
        if "gifts" in line:
            give_energy(timeline, frame, _gifts_of(line, frame, path))
        hp, _, is_over = play_frame(timeline, frame, *_keys_of(line, frame, path))
        computed = {"frame": frame, **describe_fight(fights[frame % len(fights)], matchup)}
        if difference := first_difference(line, computed):
            return TraceCheck(frames, f"frame {frame}: {difference}")
        frames += 1
        if is_over:
            end = "ko" if judge(matchup, hp, frames).knockout else "time"
    if end == "stopped" and header["version"] == "4.5" and "players" in header:
        end = header.get("end", end)  # recorded live, where 4.5 never shows a round's last frames
    difference = first_difference(header, {"frames": frames, "end": end})
    return TraceCheck(frames, difference and f"header: {difference}")


def first_difference(expected: Any, actual: Any, path: str = "") -> str | None:
    """Where two descriptions part, down to one field. Fields that only `expected` has are let pass."""
    if expected == actual:
        return None
    if isinstance(expected, dict) and isinstance(actual, dict):
        parts = [(expected.get(field), value, f"{path}.{field}") for field, value in actual.items()]
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        parts = [(expected[index], value, f"{path}[{index}]") for index, value in enumerate(actual)]
    else:
        return f"{path.lstrip('.')} is {expected!a}, but the engine gives {actual!a}"
    return next(filter(None, (first_difference(*part) for part in parts)), None)


def _timeline_for(header: dict[str, Any], path: Path, characters: Path | None) -> Timeline:
    matchup = Matchup.zeros()
    try:
        if header["version"] not in get_args(Rules):
            raise UserError(f"{path} is of version {header['version']!a}. The engine knows 4.5, 7.0 and 7.1.")
        matchup.p1, matchup.p2 = (load_character(name, characters) for name in header["characters"])
        matchup.rules_7_1 = header["version"] == "7.1"
        matchup.start_hps = header["start_hp"] if header["mode"] == "hp" else [0, 0]
        matchup.round_frames = header["round_frames"]
        timeline = new_timeline(matchup)
        timeline.fights[-1].p1.hp, timeline.fights[-1].p2.hp = header["start_hp"]
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise UserError(f"{path} has a damaged header ({error!a}). Copy or record it again.") from None
    return timeline


def _keys_of(line: dict[str, Any], frame: int, path: Path) -> tuple[int, int]:
    try:
        p1, p2 = line["keys"]
        return keys_from_letters(p1), keys_from_letters(p2)
    except (KeyError, TypeError, ValueError):
        raise UserError(
            f"{path}, frame {frame} lacks one side's keys (letters of ABCUDLR), so it cannot be checked. "
            "The real game hides those of Java AIs and people: check a round between two agents."
        ) from None


def _gifts_of(line: dict[str, Any], frame: int, path: Path) -> tuple[int, int]:
    match line["gifts"]:
        case [int(p1), int(p2)] if 0 <= min(p1, p2) <= max(p1, p2) <= MAX_ENERGY:
            return p1, p2
    raise UserError(f"{path}, frame {frame} has damaged gifts. Copy or record it again.")
