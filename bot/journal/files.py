"""The journals' folder, which file in it a show writes to, and keeping hold of that file."""

import os
import re
import shutil
from contextlib import suppress
from io import FileIO
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from bot.journal.entries import Start
from bot.journal.lines import HEADER
from bot.journal.resuming import RESUME_WITHIN, Earlier, read_earlier
from common.errors import UserError
from common.stored_files import drop_cut_line, make_folder, user_folder


class JournalFile:
    """A file that no other copy of the program writes to. Its methods wait, and raise OSError."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.unwritten = bytearray()
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False)  # the system frees it in a crash
        self._file: FileIO | None = None

    def lock(self) -> bool:
        with suppress(Timeout):
            self._lock.acquire(blocking=False)
        return self._lock.is_locked

    def flush(self) -> None:
        """After a failure, the next call goes on from the very byte where this one stopped."""
        file = self._file if self._file and self._is_in_place(self._file) else self._open()
        while self.unwritten:
            del self.unwritten[: file.write(self.unwritten)]

    def close(self) -> None:
        """Never raises."""
        with suppress(OSError):
            if self._file:
                self._file.close()
        if self._lock.is_locked:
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


def journals_folder() -> Path:
    return user_folder() / "journals"


def all_journals() -> list[Path]:
    """The newest first."""
    return _newest_first("*.jsonl")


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
        if (file := JournalFile(path)).lock() and (earlier := read_earlier(path, start)):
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
