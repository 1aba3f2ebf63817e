"""Runs crowdfight from this folder with nothing but Python: `python run.py demo`, or `python run.py test`.

The first call makes a virtual environment in .venv and installs into it. Any other command of crowdfight
works in place of `demo`, and `download` builds a folder that needs no Python.
"""

import hashlib
import os
import platform
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
ENVIRONMENT = PROJECT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
NEWEST_PYTHON = {("darwin", "x86_64"): (3, 13), ("win32", "arm64"): (3, 14)}  # that Numba has a wheel for


def advice(machine: str, python: tuple[int, int], system: str = sys.platform) -> str:
    newest = NEWEST_PYTHON.get((system, machine.lower()))
    if newest and python > newest:
        return f"Here Numba needs Python 3.{newest[1]}. Install that, delete .venv and try again."
    return (
        "If it names numba, this Python is too new for it: install the release before. "
        "Otherwise check the network. Then delete .venv and try again."
    )


def install(extras: str) -> None:
    """Does nothing while the dependencies, and the folder's place, are as they were last time."""
    state = hashlib.sha256((PROJECT / "pyproject.toml").read_bytes() + os.fsencode(PROJECT)).hexdigest()
    plain_receipt, receipt = (ENVIRONMENT / f"installed{each}-{state[:16]}" for each in ("", extras))
    if receipt.exists() and PYTHON.exists():
        return
    print("Installing crowdfight into .venv. This takes a minute or two, once.", file=sys.stderr)
    if subprocess.call([sys.executable, "-m", "venv", str(ENVIRONMENT)], stdout=sys.stderr):
        sys.exit(
            f"Cannot make {ENVIRONMENT}, as shown above. If that folder is read-only, move it elsewhere."
        )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    pip.append("--only-binary=numba,llvmlite")  # building them fails, after pages of errors
    if extras:
        pip.append("--no-compile")  # the tests import a small part of it all, and cache that themselves
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=PROJECT, stdout=sys.stderr):
        sys.exit(f"The install failed, as shown above. {advice(platform.machine(), sys.version_info[:2])}")
    make_path_relative(ENVIRONMENT)
    plain_receipt.touch()
    receipt.touch()


def make_path_relative(environment: Path) -> None:
    """pip notes this folder's path in UTF-8, but Windows reads it in its code page, which garbles accents."""
    for note in environment.rglob("site-packages/*crowdfight*.pth"):
        note.write_text(os.path.relpath(environment.parent, note.parent) + "\n", encoding="ascii")


def hand_over(*words: str) -> None:
    command = [str(PYTHON), "-P", "-m", *words]  # -P: a bot.py where the user stands is not ours
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches both, and is the child's to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("crowdfight needs Python 3.11 or later. Get it from python.org.")
    if sys.argv[1:2] == ["test"]:
        install("[test]")
        os.chdir(PROJECT)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of their processes would parse Numba anew
        which = sys.argv[2:] or ["-m", "not slow"]
        hand_over("pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *which)
    elif sys.argv[1:] == ["download"]:
        install("[download]")
        os.environ["PYTHONPATH"] = str(PROJECT)
        hand_over("download.build")
    else:
        install("")
        hand_over("bot", *sys.argv[1:])
