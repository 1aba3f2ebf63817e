"""Text files as people really save them: gzipped or not, in any usual encoding, with any line ending."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

import chardet

from common.errors import UserError

LONGEST_LINE = 1_000_000  # characters; a chat message has 500
LARGEST_FILE = 4 * 2**30  # bytes, unpacked; a busy day of chat has 0.1 GiB
TIGHTEST_PACKING = 500  # real logs shrink 10 to 20 times; only endless repetition nears gzip's limit of 1,032

_BLOCK = 2**18
_FAIR_GUIDE = 2**25  # bytes unpacked, whose ratio foretells that of the rest
_STRETCH = 2**13  # bytes of a gzip, which hold 4 MB at the tightest packing
_GZIP_MAGIC = b"\x1f\x8b"
_AS_GZIP = 16 + zlib.MAX_WBITS
# Unicode, and what Windows saves. Given its whole list, chardet takes some ASCII chat for UTF-7 or HZ.
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_ENCODINGS = (*UNICODE, *(f"cp{page}" for page in (874, 932, 936, 949, 950, *range(1250, 1259))))
_BOM = "\ufeff"
_OWN_FOLDERS = [Path(__file__).parents[1] / each for each in ("agents", "bot", "overlays")]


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


def read_text(path: Path, limit: int, *, fix: str) -> str:
    """crowdfight's own files are UTF-8, which spares each process the 26 MB that detection takes."""
    data, is_ours = read_small(path, limit, fix=fix), any(map(path.is_relative_to, _OWN_FOLDERS))
    return data.decode("utf-8-sig", "replace") if is_ours else decode(data)


def encoding_of(data: bytes, among: Sequence[str] = _ENCODINGS) -> str:
    """Of a file that starts so. It is `utf-8` also for plain ASCII, and for what is not text."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=among, compat_names=False)
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def decode(data: bytes, among: Sequence[str] = _ENCODINGS) -> str:
    """With every line ending as `\\n`."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data, among), "replace").read().lstrip(_BOM)


def unpacked(file: io.BufferedReader) -> io.BufferedReader | gzip.GzipFile:
    """A gzip is measured first, which is far quicker than reading it as far as a limit."""
    if not file.peek(2).startswith(_GZIP_MAGIC):
        return file
    if file.seekable():
        _check_gzip(file)
        file.seek(0)
    return gzip.GzipFile(fileobj=file)


def _check_gzip(file: io.BufferedReader) -> None:
    """It goes by the latest part, or a loosely packed start would put off the refusal."""
    size_on_disk = os.fstat(file.fileno()).st_size
    size = judged_size = judged_position = 0
    for stretch in _unpacked_stretches(file):
        size += stretch
        if size - judged_size > _FAIR_GUIDE:
            packing = (size - judged_size) / (file.tell() - judged_position)
            judged_size, judged_position = size, file.tell()
            _check_size(file.name, size + (size_on_disk - judged_position) * packing)
        _check_size(file.name, size)
        if max(stretch / _STRETCH, size / max(size_on_disk, _STRETCH)) > TIGHTEST_PACKING:
            raise _refusal(file.name, f"has a part that unpacks to over {TIGHTEST_PACKING} times its size")


def _unpacked_stretches(file: io.BufferedReader) -> Iterator[int]:
    """Their sizes, up to any damage. The gzip module reads ahead, and so cannot tell them."""
    member = zlib.decompressobj(_AS_GZIP)
    with suppress(zlib.error):
        while data := file.read(_STRETCH):
            size = 0
            while data := data.lstrip(b"\0") if member.eof else data:  # zeros may pad a member
                member = zlib.decompressobj(_AS_GZIP) if member.eof else member
                size += len(member.decompress(data))
                data = member.unused_data
            yield size


def _check_size(path: object, size: float) -> None:
    if size > LARGEST_FILE:
        raise _refusal(path, f"holds more than {LARGEST_FILE // 2**30} GiB of text")


def _refusal(path: object, excess: str) -> UserError:
    return UserError(f"{path} {excess}, far beyond any real log. Check that it is the right file.")


class TextFile:
    """A file that is read once, a block at a time, within the limits above. `head` is its beginning."""

    def __init__(self, path: Path, file: io.BufferedReader, progress: Callable[[int], None] | None) -> None:
        self.path = path
        self.damaged = False  # a gzip that ends early or is corrupt
        self._file = file
        self._progress = progress
        _check_size(path, path.stat().st_size)
        self._stream = unpacked(file)
        self._size = 0
        self.encoding = "utf-8"
        self._blocks = self._decoded_blocks()
        self.head = next(self._blocks, "").lstrip(_BOM)

    def blocks(self) -> Iterator[str]:
        yield self.head
        yield from self._blocks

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
        return _refusal(self.path, excess)

    def _decoded_blocks(self) -> Iterator[str]:
        """Plain ASCII says nothing of the encoding, so the first block that is more decides."""
        while (data := self._read_block()).isascii() and data and b"\0" not in data[:100]:
            yield data.decode()
        if data := data + self._read_block():  # the first block may end within its only accent
            self.encoding = encoding_of(data)
            yield from codecs.iterdecode(chain([data], iter(self._read_block, b"")), self.encoding, "replace")

    def _read_block(self) -> bytes:
        block = bytearray()
        try:
            # In small steps, because a step that meets damage loses what it had unpacked.
            while len(block) < _BLOCK and not self.damaged and (piece := self._stream.read1(_BLOCK // 32)):
                block += piece
        except (EOFError, gzip.BadGzipFile, zlib.error):
            self.damaged = True
        self._size += len(block)
        _check_size(self.path, self._size)  # a pipe cannot be measured first
        if self._progress:
            self._progress(self._file.tell() if self._file.seekable() else self._size)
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
