"""Who did what in each round of a recording, or of one of the real game's logs."""

import gzip
import io
import logging
import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from agents.engine.commands import keys_from_letters
from agents.lab import game_logs
from agents.lab.fingerprints import Act
from agents.lab.game_logs import Frame, Log, Moment
from agents.traces.reading import read_trace
from common.errors import UserError
from common.model import Pair
from common.textfiles import encoding_of, unpacked

_log = logging.getLogger(__name__)

_ENDINGS = (".jsonl", ".json", ".dat")
_HEAD_BYTES = 4096
_NAMES_OF_PEOPLE = ("keyboard", "human")  # the games' and ours, whoever sits there
_MOST_SEARCHED = 200_000  # files and folders


@dataclass(frozen=True)
class ActionLog:
    """One round."""

    players: Pair[str]
    characters: Pair[str]
    moments: Pair[list[Moment]]
    file: Path = field(compare=False)
    f: Pair[str | None] = (None, None)  # known only for the agent of one of our recordings

    @property
    def acts(self) -> Pair[list[Act]]:
        return acts_of(self.moments[0]), acts_of(self.moments[1])


def acts_of(moments: Iterable[Moment]) -> list[Act]:
    return [act for act, _ in groupby((moment.state, moment.action) for moment in moments)]


def is_person(player: str) -> bool:
    return player.partition(" ")[0].lower() in _NAMES_OF_PEOPLE


def read_action_logs(paths: Iterable[Path]) -> Iterator[ActionLog]:
    """A folder stands for the recordings and logs anywhere in it. Empty ones are passed over."""
    paths = list(paths)
    files = _without_doubles(file for path in paths for file in _files_under(path))
    names_differ = len({file.name for file in files}) == len(files)
    empty, has_read = [], False
    for file in files:
        try:
            action_logs = _read_file(file, label=file.name if names_differ else str(file))
        except UserError as error:
            if file in paths or len(files) == 1:
                raise
            _log.warning("Passed over: %s", error)  # a game's folder holds much else
            continue
        empty += [] if action_logs else [file]
        has_read |= bool(action_logs)
        yield from action_logs
    if not has_read:
        cause = (
            f"{empty[0]} holds no frames, as the game leaves it when a match never starts"
            if empty
            else "None of these files is a fight"
        )
        raise UserError(f"{cause}. Give the logs of games that were played.")
    if empty:
        _log.warning("Logs without frames were passed over: %d, such as %s.", len(empty), empty[0])


def _files_under(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files, searched = [], 0
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        if (searched := searched + len(subfolders) + len(names)) > _MOST_SEARCHED:
            raise UserError(f"{path} holds over {_MOST_SEARCHED:,} files. Give the folder that has the logs.")
        files += [Path(folder, name) for name in names if name.lower().removesuffix(".gz").endswith(_ENDINGS)]
    if not files:
        raise UserError(
            f"{path} has no {' or '.join(_ENDINGS)} files. "
            "Give a folder that --record wrote, or the game's log folder."
        )
    return sorted(files)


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
            if log := _game_log(unpacked(file), path.name):
                return _rounds(log, _players(game_logs.players_in(path.name), label), path)
        return _from_trace(path, label)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UserError(f"{path} is cut off or damaged. Copy it again.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    except (AttributeError, LookupError, OverflowError, TypeError, ValueError, struct.error):
        raise UserError(
            f"{path} is damaged, or is not a fight. Give a file that --record wrote, "
            "or a .json or .dat from the game's log/replay."
        ) from None


def _game_log(data: io.BufferedReader | gzip.GzipFile, file_name: str) -> Log | None:
    """Goes by the content, whatever the file is called. None if it is not one of the game's logs."""
    head = data.peek(_HEAD_BYTES)[:_HEAD_BYTES]
    if not head and game_logs.game_of(file_name):  # the game was killed before it wrote anything
        return Log(("", ""), iter(()))
    if head.startswith((b"\0\0\0", b"\xff\xff\xff\xff")):
        return game_logs.dat_log(data, file_name)
    encoding = encoding_of(head)
    text = head.decode(encoding, errors="replace")
    is_log = '"rounds"' in text and "fightingice-trace/" not in text
    return game_logs.json_log(io.TextIOWrapper(data, encoding, "replace"), text) if is_log else None


def _rounds(log: Log, players: Pair[str], file: Path) -> list[ActionLog]:
    action_logs: list[ActionLog] = []
    for starts_round, p1, p2 in log.frames:
        if starts_round:
            action_logs.append(ActionLog(players, log.characters, ([], []), file))
        action_logs[-1].moments[0].append(p1)
        action_logs[-1].moments[1].append(p2)
    return action_logs


def _from_trace(path: Path, label: str) -> list[ActionLog]:
    header, lines = read_trace(path)
    f_values = set()

    def frames() -> Iterator[Frame]:
        for number, line in enumerate(lines):
            f_values.add(line.get("f"))
            p1, p2 = (
                game_logs.moment_of(fighter, None if letters is None else keys_from_letters(letters))
                for fighter, letters in zip(line["players"], line.get("keys") or (None, None), strict=True)
            )
            yield Frame(number == 0, p1, p2)

    p1, p2 = map(str, header.get("characters", ("", "")))
    action_logs = _rounds(Log((p1, p2), frames()), _players(header.get("players"), label), path)
    f = None if f_values <= {None} else "changing" if len(f_values) > 1 else f"{f_values.pop():g}"
    p1_f, p2_f = (f if header.get("agent_side") == side else None for side in (1, 2))
    return [replace(action_log, f=(p1_f, p2_f)) for action_log in action_logs]


def _players(names: Iterable[str | None] | None, label: str) -> tuple[str, str]:
    """Two sides under one name may be two people at one keyboard, so they are kept apart."""
    p1, p2 = names or (None, None)
    if p1 and p1 == p2:
        return f"{p1} P1", f"{p2} P2"
    return str(p1 or f"{label} P1"), str(p2 or f"{label} P2")
