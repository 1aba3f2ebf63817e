"""Text files as people really save them: gzipped or not, in any usual encoding, with any line ending."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from common.errors import UserError

LONGEST_LINE = 1_000_000  # characters; a chat message has 500
LARGEST_FILE = 4 * 2**30  # bytes, unpacked; a busy day of chat has 0.1 GiB
TIGHTEST_PACKING = 500  # real logs shrink 10 to 20 times; only endless repetition nears gzip's limit of 1,032

_BLOCK = 2**18
_JUDGED_FROM = 2**22  # bytes unpacked, from which the ratio so far is a fair guide to the rest
_GZIP_MAGIC = b"\x1f\x8b"
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16's, which it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BOM = "\ufeff"


def read_small(path: Path, limit: int, *, fix: str) -> bytes:
    """A file that is read whole, such as `.env`. `fix` ends the refusal of one that is unreadable or huge."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. {fix}") from None
    if len(data) > limit:
        raise UserError(f"{path} is over {limit:,} bytes, which is too big. {fix}")
    return data


def decode(data: bytes, *, guess: bool = True) -> str:
    """With every line ending as `\\n`. What is not Unicode is taken for Windows-1252, or else raises."""
    decoder = _decoder(data)
    if not guess:
        decoder.errors = "strict"
    return re.sub(r"\r\n?", "\n", decoder.decode(data, final=True).lstrip(_BOM))


class TextFile:
    """A file that is read once, a block at a time, within the limits above. `head` is its beginning."""

    def __init__(self, path: Path, file: io.BufferedReader, progress: Callable[[int], None] | None) -> None:
        self.path = path
        self.damaged = False  # a gzip that ends early or is corrupt
        self._file = file
        self._progress = progress
        self._packed = file.peek(2).startswith(_GZIP_MAGIC)
        self._stream: io.BufferedIOBase = gzip.GzipFile(fileobj=file) if self._packed else file
        self._size = 0
        self._size_on_disk = path.stat().st_size
        start = self._read_block()
        self._decoder = _decoder(start)
        self.head = self._decoder.decode(start).lstrip(_BOM)
        self.is_windows_1252 = self._decoder.errors == _FALLBACK and not _is_utf8(start)

    def blocks(self) -> Iterator[str]:
        yield self.head
        while data := self._read_block():
            yield self._decoder.decode(data)

    def lines(self) -> Iterator[str]:
        """Without their endings. `splitlines` would also break at characters that a message may hold."""
        ending = "\r" if "\r" in self.head and "\n" not in self.head else "\n"
        rest = ""
        for block in self.blocks():
            lines = (rest + block).split(ending)
            if len(lines[0]) > LONGEST_LINE:
                raise self.refusal(f"has a line of more than {LONGEST_LINE:,} characters")
            rest = lines.pop()
            for line in lines:
                yield line.rstrip("\r").lstrip(_BOM)  # joined files have a mark at each joint
        if rest:
            yield rest.rstrip("\r")

    def refusal(self, excess: str) -> UserError:
        return UserError(f"{self.path} {excess}, far beyond any real log. Check that it is the right file.")

    def _read_block(self) -> bytes:
        block = bytearray()
        try:
            # In small steps, because a step that meets damage loses what it had unpacked.
            while len(block) < _BLOCK and not self.damaged and (piece := self._stream.read1(_BLOCK // 32)):
                block += piece
        except (EOFError, gzip.BadGzipFile, zlib.error):
            self.damaged = True
        self._size += len(block)
        position = self._file.tell() if self._file.seekable() else self._size
        packing = self._size / position if self._size > _JUDGED_FROM else 1
        if max(self._size, self._size_on_disk * packing) > LARGEST_FILE:
            raise self.refusal(f"holds more than {LARGEST_FILE // 2**30} GiB of text")
        if packing > TIGHTEST_PACKING:
            raise self.refusal(f"unpacks to more than {TIGHTEST_PACKING} times its size")
        if self._progress:
            self._progress(position)
        return bytes(block)


@contextmanager
def open_text(path: Path, progress: Callable[[int], None] | None = None) -> Iterator[TextFile]:
    """`progress` is told how many of the file's bytes have been read."""
    if path.is_dir():
        raise UserError(f"{path} is a folder. Name a file in it.")
    try:
        with path.open("rb") as file:
            yield TextFile(path, file, progress)
    except FileNotFoundError:
        raise UserError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise UserError(
            f"{path} cannot be read ({error.strerror}). Check its permissions, or close it elsewhere."
        ) from None


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    encoding = _wide_encoding(start)
    return codecs.getincrementaldecoder(encoding or "utf-8")("replace" if encoding else _FALLBACK)


def _wide_encoding(start: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if start.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each Latin letter or digit.
    even, odd = start[0:400:2], start[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


def _is_utf8(start: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return False
    return True


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 nearly always come from Notepad's "ANSI" or from Excel."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


_FALLBACK = "crowdfight-windows-1252"
codecs.register_error(_FALLBACK, _as_windows_1252)
