"""The journals' folder, which file in it a show writes to, and keeping hold of that file."""

import errno
import os
import re
import shutil
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from bot.records.journal.entries import Start
from bot.records.journal.lines import HEADER
from bot.records.journal.resuming import RESUME_WITHIN, Earlier, read_earlier
from common.errors import UserError
from common.model import ShowKind
from common.stored_files import drop_cut_line, make_folder, replace_file, user_folder

_ERASING_SECONDS = 3  # that a restart waits for its journal, while a name is erased from it


class JournalFile:
    """A file that no other copy of the program writes to. Its methods wait, and raise OSError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unwritten = bytearray()
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)  # the system frees it in a crash
        self._file: FileIO | None = None
        self._is_whole = True
        self._turn = threading.Lock()  # one thread writes, and another erases

    @property
    def is_locked(self) -> bool:
        return self._lock.is_locked

    def lock(self, seconds: float = 0) -> bool:
        with suppress(Timeout):
            self._lock.acquire(timeout=seconds)
        return self.is_locked

    def flush(self, *, syncs: bool = False) -> None:
        """After a failure, the next call goes on from the very byte where this one stopped."""
        with self._turn:
            file = self._file if self._file and self._is_in_place(self._file) else self._open()
            while self.unwritten:
                del self.unwritten[: file.write(self.unwritten)]
                self._is_whole = not self.unwritten
            if syncs:
                os.fsync(file.fileno())

    def rewrite(self, change: Callable[[Iterable[bytes]], Iterable[bytes]]) -> None:
        """All or nothing, line by line. The file keeps its date, by which the nights are sorted."""
        with self._turn:
            if not self._is_whole:
                raise OSError(errno.ENOSPC, "Its last line is yet to be finished")
            before = self.path.stat()
            with self.path.open("rb") as lines:
                changed = b"".join(change(lines))
            if self._file:  # Windows replaces no file that is open
                self._file.close()
                self._file = None
            replace_file(self.path, changed)
            os.utime(self.path, ns=(before.st_atime_ns, before.st_mtime_ns))

    def close(self) -> None:
        """Never raises."""
        with self._turn, suppress(OSError):
            if self._file:
                self._file.close()
        if self.is_locked:
            with suppress(OSError):
                self._lock.release()
                Path(self._lock.lock_file).unlink()

    def _is_in_place(self, file: FileIO) -> bool:
        return self.path.exists() and os.path.samestat(self.path.stat(), os.fstat(file.fileno()))

    def _open(self) -> FileIO:
        make_folder(self.path.parent)
        if self._file and not self.path.exists():
            self._put_back(self._file)
        file = FileIO(self.path, "a+")
        try:
            if drop_cut_line(file) == 0:
                self.unwritten[:0] = f"{HEADER}\n".encode()
        except OSError:
            file.close()
            raise
        if self._file:
            self._file.close()
        self._file = file
        return file

    def _put_back(self, deleted: FileIO) -> None:
        """A deleted file can be read for as long as it stays open, so the whole night is still there."""
        draft = self.path.with_suffix(".part")
        deleted.seek(0)
        with draft.open("wb") as copy:
            shutil.copyfileobj(deleted, copy)
        draft.replace(self.path)
        self._lock.release()  # its file may have gone too
        self.lock()


@contextmanager
def locked_journal(path: Path) -> Iterator[JournalFile]:
    file = JournalFile(path)
    try:
        if not file.lock():
            raise OSError(errno.EBUSY, "A show is writing it")
        yield file
    finally:
        file.close()


def journals_folder() -> Path:
    return user_folder() / "journals"


def all_journals(kind: ShowKind | None = None) -> list[Path]:
    """The newest first."""
    return _newest_first(f"*[0-9]-{kind}*.jsonl" if kind else "*.jsonl")


def latest_journal() -> Path:
    journals = all_journals()
    if not journals:
        raise UserError(
            f"There is no journal in {journals_folder()} yet. Run a show first: `crowdfight demo`."
        )
    return journals[0]


def claim_journal(start: Start, *, may_resume: bool) -> tuple[JournalFile, Earlier | None]:
    """The journal of the same show if that stopped within the hour, else a new one."""
    make_folder(journals_folder())
    show = "-".join(re.findall(r"\w+", f"{start.source} {start.channel[:40]}".lower(), re.ASCII))
    # A replay starts its log again, and must give the same result each time.
    for path in _newest_first(f"*-{show}.jsonl") if may_resume and start.source != "replay" else ():
        if start.utc.timestamp() - path.stat().st_mtime > RESUME_WITHIN.total_seconds():
            break
        if (file := JournalFile(path)).lock(_ERASING_SECONDS) and (earlier := read_earlier(path, start)):
            return file, earlier
        file.close()
    stamp = f"{start.utc.astimezone():%Y-%m-%d-%H%M%S}"
    names = (f"{stamp}{f'.{copy}' if copy > 1 else ''}-{show}.jsonl" for copy in count(1))
    unused = (JournalFile(path) for name in names if not (path := journals_folder() / name).exists())
    return next(file for file in unused if file.lock()), None


def _newest_first(pattern: str) -> list[Path]:
    return sorted(
        journals_folder().glob(pattern), key=lambda path: (path.stat().st_mtime, path), reverse=True
    )
