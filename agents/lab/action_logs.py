"""Who did what in each round of a recording, or of one of the real game's logs."""

import gzip
import io
import struct
import sys
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from agents.lab import game_logs
from agents.lab.fingerprints import Act
from agents.traces.reading import files_in, read_trace
from common.errors import UserError
from common.textfiles import encoding_of, unpacked

_ENDINGS = (".jsonl", ".json", ".dat")
_HEAD_BYTES = 4096


@dataclass(frozen=True)
class ActionLog:
    """One round. Each pair is P1's, then P2's."""

    players: tuple[str, str]
    acts: tuple[list[Act], list[Act]]
    f: tuple[str | None, str | None] = (None, None)  # known only for the agent of one of our recordings


def read_action_logs(paths: Iterable[Path]) -> Iterator[ActionLog]:
    """A folder stands for the recordings and logs in it."""
    files = _without_doubles(file for path in paths for file in files_in(path, _ENDINGS))
    names_differ = len({file.name for file in files}) == len(files)
    for file in files:
        action_logs = _read_file(file, label=file.name if names_differ else str(file))
        if not action_logs:
            raise UserError(f"{file} holds no frames. Leave it out.")
        yield from action_logs


def _without_doubles(files: Iterable[Path]) -> list[Path]:
    """Counting a game twice would make a player look steadier than it is."""
    chosen: dict[tuple[Path, str], Path] = {}
    for file in files:
        game = game_logs.game_of(file.name)
        if game and file.suffix == ".csv":  # its scores
            continue
        key = file.resolve().parent, game or file.name
        if key not in chosen or ".json" in file.suffixes:
            chosen[key] = file
    if not chosen:
        raise UserError("A game's .csv holds only its scores. Give its .json or .dat from log/replay.")
    return list(chosen.values())


def _read_file(path: Path, label: str) -> list[ActionLog]:
    try:
        with path.open("rb") as file:
            if frames := _log_frames(unpacked(file)):
                return _action_logs(frames, _players(game_logs.players_in(path.name), label))
        return _from_trace(path, label)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UserError(f"{path} is cut off or damaged. Copy it again.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except (LookupError, TypeError, ValueError, struct.error):
        raise UserError(
            f"{path} is damaged, or is not a fight. Give a file that --record wrote, "
            "or a .json or .dat from the game's log/replay."
        ) from None


def _log_frames(data: io.BufferedReader | gzip.GzipFile) -> Iterator[game_logs.Frame] | None:
    """Goes by the content, whatever the file is called. None if it is not one of the game's logs."""
    head = data.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    if head.startswith((b"\0\0\0", b"\xff\xff\xff\xff")):
        return game_logs.dat_frames(data)
    encoding = encoding_of(head)
    text = head.decode(encoding, errors="replace")
    is_log = '"rounds"' in text and "fightingice-trace/" not in text
    return game_logs.json_frames(io.TextIOWrapper(data, encoding, "replace")) if is_log else None


def _action_logs(frames: Iterable[game_logs.Frame], players: tuple[str, str]) -> list[ActionLog]:
    action_logs: list[ActionLog] = []
    for is_first, *acts in frames:
        if is_first:
            action_logs.append(ActionLog(players, ([], [])))
        for so_far, act in zip(action_logs[-1].acts, acts, strict=True):
            if not so_far or so_far[-1] != act:
                so_far.append(_shared(*act))
    return action_logs


def _from_trace(path: Path, label: str) -> list[ActionLog]:
    header, lines = read_trace(path)
    f_values = set()

    def frames() -> Iterator[game_logs.Frame]:
        for number, line in enumerate(lines):
            f_values.add(line.get("f"))
            p1, p2 = ((fighter["state"], fighter["action"]) for fighter in line["players"])
            yield number == 0, p1, p2

    action_logs = _action_logs(frames(), _players(header.get("players"), label))
    f = None if f_values <= {None} else "changing" if len(f_values) > 1 else f"{f_values.pop():g}"
    p1_f, p2_f = (f if header.get("agent_side") == side else None for side in (1, 2))
    return [ActionLog(action_log.players, action_log.acts, (p1_f, p2_f)) for action_log in action_logs]


def _players(names: Iterable[str | None] | None, label: str) -> tuple[str, str]:
    """Two sides under one name may be two people at one keyboard, so they are kept apart."""
    p1, p2 = names or (None, None)
    if p1 and p1 == p2:
        return f"{p1} P1", f"{p2} P2"
    return str(p1 or f"{label} P1"), str(p2 or f"{label} P2")


def _shared(state: str, action: str) -> Act:
    """One copy of each word, however many rounds are read."""
    return sys.intern(state), sys.intern(action)
