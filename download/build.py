"""`python run.py download` builds dist/crowdfight for this system: a folder that needs no Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from download.licences import write_licences

PROJECT = Path(__file__).parents[1]
WORK, OUTPUT = PROJECT / "dist" / "work", PROJECT / "dist" / "crowdfight"


def compile_players() -> Path:
    """For any processor of this kind. Returns the folder of the machine code."""
    os.environ["NUMBA_CPU_NAME"] = "generic"
    from agents.compiling import cache_folder
    from agents.match import prepare
    from agents.plan import Entrant, FightPlan
    from agents.players.roster import ROSTER

    for player in ROSTER:
        prepare(FightPlan(entrants=(Entrant(player), Entrant(player))), has_keyboard=False)
    return cache_folder() or sys.exit("The compiled code could not be saved.")


def strip_symbols() -> None:
    """Not by PyInstaller, which would break the libraries that wheels have patched, in `.libs`."""
    libraries = [
        path for path in OUTPUT.rglob("*.so*") if path.parent.suffix != ".libs" and not path.is_symlink()
    ]
    subprocess.run(["strip", "--strip-unneeded", *libraries], check=True)


def try_out(compiled: Path) -> None:
    """A module that PyInstaller has missed shows only when the program runs."""
    shutil.rmtree(compiled)  # so that it must use its own copy
    program = OUTPUT / (
        "crowdfight.app/Contents/MacOS/crowdfight" if sys.platform == "darwin" else "crowdfight"
    )
    words = ["match", "--agent", "natural", "--rounds", "1", "--round-seconds", "2"]
    done = subprocess.run([program, *words], capture_output=True, text=True, timeout=300, check=False)
    if done.returncode or "Compiling" in done.stderr:
        sys.exit(f"The program cannot fight with the code that it brings:\n{done.stderr}")


def main() -> None:
    compiled = compile_players()
    environment = {**os.environ, "COMPILED_CODE": str(compiled)}
    places = ["--workpath", str(WORK), "--distpath", str(WORK / "built")]
    spec = str(Path(__file__).with_name("crowdfight.spec"))
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *places, spec],
        env=environment,
        check=True,
    )
    shutil.rmtree(OUTPUT, ignore_errors=True)
    if sys.platform == "darwin":
        OUTPUT.mkdir()
        (WORK / "built" / "crowdfight.app").rename(OUTPUT / "crowdfight.app")
    else:
        (WORK / "built" / "crowdfight").rename(OUTPUT)
    if sys.platform == "linux":
        strip_symbols()
    write_licences(OUTPUT / "licences", WORK / "crowdfight" / "COLLECT-00.toc")
    try_out(compiled)
    size = sum(path.lstat().st_size for path in OUTPUT.rglob("*"))
    print(f"{OUTPUT}: {size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
