"""A study's folder: study.json holds its design, and rounds.csv a row for each round played so far."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path

import filelock
from pydantic import TypeAdapter

from agents.lab.design import Design, Trial
from agents.lab.rounds_csv import header_line, parse_row, row_line
from agents.lab.trials import Played, Scores, play
from agents.plan import Budget, Entrant
from common.errors import SettingsError, UserError
from common.stored_files import drop_cut_line, is_format, replace_file
from common.textfiles import read_text

FORMAT = "crowdfight-study/1"
MANIFEST, ROWS = "study.json", "rounds.csv"

_SAVE_SECONDS = 5
_MAX_BYTES = 1_000_000  # of the manifest, and of one row


@dataclass(frozen=True)
class _Manifest:
    format: str
    design: Design
    wall_seconds: float = 0  # over all sittings
    cpu_seconds: float = 0  # in the workers, without a real game's own


_MANIFEST = TypeAdapter(_Manifest)


class Study:
    def __init__(self, folder: Path) -> None:
        manifest = _read_manifest(folder / MANIFEST)
        self.folder = folder
        self.design = manifest.design
        self.wall_seconds, self.cpu_seconds = manifest.wall_seconds, manifest.cpu_seconds

    def rows(self) -> Iterator[tuple[Trial, Scores]]:
        """In the design's order, read as they are asked for."""
        path = self.folder / ROWS
        for trial, (number, line) in zip(self.design.trials(), _whole_rows(path), strict=False):
            try:
                yield trial, parse_row(line, trial, self.design.round_seconds)
            except ValueError:
                raise UserError(
                    f"{path}, line {number} is not round {trial.number} of {trial.agent.player} against "
                    f"{trial.opponent.player} at F = {trial.schedule}. If it was sorted or edited, "
                    "delete it from that line on: the study plays those rounds again."
                ) from None

    def recording(self, trial: Trial, error: float) -> Path:
        """A showcase round as a trace file. If it was not kept, it is played again from its seed."""
        path = _recording_path(self.folder, trial)
        if not path.exists():
            played = play(trial, record=True) if trial.is_repeatable else None
            if played is None or played.scores.error != error:
                raise UserError(
                    f"{path} is missing, and its round cannot be played again as it was. Restore the file, "
                    "or use the characters and the version of crowdfight that the study began with."
                )
            _keep_recording(self.folder, trial, played)
        return path


@contextmanager
def claim_study(folder: Path, design: Design) -> Iterator[Study]:
    """Begin the study or take it up again, and keep other processes out of it. `rounds` may have grown."""
    lock = filelock.FileLock(folder / ".lock")
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise UserError(f"Another study is running in {folder}. Wait for it, or change --out.") from None
    try:
        with _writing(folder):
            _save_manifest(folder, _manifest_for(folder, design))
        yield Study(folder)
    finally:
        lock.release()


@contextmanager
def appending(study: Study) -> Iterator[Callable[[Trial, Played], None]]:
    """Gives a function that stores the next round at once."""
    started = saved = time.monotonic()
    earlier = study.wall_seconds

    def save_times() -> None:
        study.wall_seconds = earlier + time.monotonic() - started
        _save_manifest(study.folder, _Manifest(FORMAT, study.design, study.wall_seconds, study.cpu_seconds))

    def append(trial: Trial, played: Played) -> None:
        nonlocal saved
        _keep_recording(study.folder, trial, played)  # first, so that no row lacks its recording
        with _writing(path), path.open("ab") as file:
            header = "" if file.tell() else header_line(study.design.round_seconds)
            file.write((header + row_line(trial, played.scores)).encode())
        study.cpu_seconds += played.cpu_seconds
        if time.monotonic() - saved > _SAVE_SECONDS:
            save_times()
            saved = time.monotonic()

    path = study.folder / ROWS
    with _writing(path), path.open("a+b") as file:
        drop_cut_line(file)
    try:
        yield append
    finally:
        save_times()


def _manifest_for(folder: Path, design: Design) -> _Manifest:
    done = sum(1 for _ in _whole_rows(folder / ROWS))
    if not done and (folder / MANIFEST).exists():
        _read_manifest(folder / MANIFEST)  # someone else's file is refused, not replaced
        # With no round stored, any settings may take over. What the old ones left would not fit them.
        for leftover in (folder / ROWS, *folder.glob("recordings/*-round-*.jsonl.gz")):
            leftover.unlink(missing_ok=True)
    if not done:
        return _Manifest(FORMAT, design)
    stored = _read_manifest(folder / MANIFEST)
    allowed = replace(stored.design, rounds=design.rounds) if done <= design.total else stored.design
    for field in fields(Design):
        before, now = getattr(allowed, field.name), getattr(design, field.name)
        if before != now:
            raise SettingsError(
                f"{folder} holds a study with other settings: its {field.name.replace('_', ' ')} setting was "
                f"{_spelt(before)}, and is now {_spelt(now)}. Restore that, or give --out another folder."
            )
    return replace(stored, design=design)


def _spelt(setting: object) -> str:
    match setting:
        case tuple():
            return ", ".join(map(_spelt, setting))
        case Entrant(player, character, Budget(think_ms, playouts)):
            effort = f"{playouts} playouts" if playouts else f"{think_ms:g} ms"
            return f"{player} ({character or 'usual character'}, {effort})"
    return "unset" if setting is None else str(setting)


def _read_manifest(path: Path) -> _Manifest:
    text = read_text(path, _MAX_BYTES, fix="Give a folder of `crowdfight study`.")
    with suppress(KeyError, RecursionError, TypeError, ValueError):
        stored = json.loads(text)
        if is_format(stored["format"], FORMAT, path):
            return _MANIFEST.validate_python(stored)
    raise UserError(f"{path} is damaged, or is not a study's. Restore it, or use another folder.")


def _save_manifest(folder: Path, manifest: _Manifest) -> None:
    with _writing(folder / MANIFEST):
        replace_file(folder / MANIFEST, _MANIFEST.dump_json(manifest, indent=2) + b"\n")


def _whole_rows(path: Path) -> Iterator[tuple[int, str]]:
    """Without the header, blank lines, or a last line that a crash cut short."""
    try:
        with path.open(encoding="utf-8", errors="replace") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MAX_BYTES), ""), start=1):
                if number > 1 and line.endswith("\n") and line.strip(",; \t\n"):
                    yield number, line
    except FileNotFoundError:
        return
    except OSError as error:
        raise UserError(
            f"Cannot read {path}: {error.strerror}. Close any program that has it open."
        ) from None


def _recording_path(folder: Path, trial: Trial) -> Path:
    agent = re.sub(r"[^\w-]", "-", trial.agent.player)
    return folder / "recordings" / f"{agent}-round-{trial.number:04}.jsonl.gz"


def _keep_recording(folder: Path, trial: Trial, played: Played) -> None:
    if played.recording:
        path = _recording_path(folder, trial)
        with _writing(path):
            path.parent.mkdir(exist_ok=True)
            played.recording.save(path)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"Cannot write {path}: {error.strerror}. Close any program that has it open, free some space, "
            "or change --out."
        ) from None
