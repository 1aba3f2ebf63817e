"""How the engine and the search are compiled, and where the machine code is kept."""

import hashlib
import logging
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.extending import register_jitable

_log = logging.getLogger(__name__)

_Function = TypeVar("_Function", bound=Callable[..., Any])

_COMPILED_SOURCES = ("compiling.py", "records.py", "engine/*.py", "search/*.py")
_UNUSED_CACHE_SECONDS = 30 * 24 * 3600


def inlined(function: _Function) -> _Function:
    """Compile into every compiled caller. Called from Python, it stays plain Python."""
    # NumPy's error model leaves out the checks for division by zero, which block inlining.
    return cast(_Function, register_jitable(forceinline=True, error_model="numpy")(function))


def compiled(function: _Function) -> _Function:
    """Compile as an entry from Python, which releases the GIL and is cached on disk."""
    usual_folder = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(cache_folder())
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
    finally:
        numba.config.CACHE_DIR = usual_folder


@cache
def cache_folder() -> Path:
    """A folder named after the sources, because Numba misses a change to a callee in another file."""
    package = Path(__file__).parent
    digest = hashlib.sha256(f"{numba.__version__} {package}".encode(errors="replace"))
    for pattern in _COMPILED_SOURCES:
        for source in sorted(package.glob(pattern)):
            digest.update(source.read_bytes())
    folder = platformdirs.user_cache_path("crowdfight", appauthor=False) / digest.hexdigest()[:16]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "used").touch()
    except OSError as error:
        _log.warning("Cannot write to %s (%s), so every start compiles afresh.", folder, error.strerror)
        return Path(tempfile.mkdtemp(prefix="crowdfight-"))
    _remove_unused_caches(folder.parent)
    return folder


def _remove_unused_caches(parent: Path) -> None:
    for marker in parent.glob("*/used"):
        with suppress(OSError):
            if time.time() - marker.stat().st_mtime > _UNUSED_CACHE_SECONDS:
                shutil.rmtree(marker.parent)
