"""A folder that passes for FightingICE 4.5, made of the Java in java/ and py4j's own jar."""

import shutil
import subprocess
import zipfile
from pathlib import Path

from py4j.java_gateway import find_jar_path

from tests.standins.fightingice import kestrel_setup, lively_fight, plain, report_of, write_free_shooter

SCRIPT_FRAMES = 60


def build(folder):
    classes = folder / "classes"
    for part in (classes, folder / "lib", folder / "data/ai"):
        part.mkdir(parents=True)
    py4j = shutil.copy(find_jar_path(), folder / "lib")
    sources = (Path(__file__).parent / "java").rglob("*.java")
    subprocess.run(["javac", "-cp", py4j, "-d", classes, *sources], check=True)
    with zipfile.ZipFile(folder / "FightingICE.jar", "w") as jar:
        for file in classes.rglob("*.class"):
            jar.write(file, file.relative_to(classes))
    shutil.rmtree(classes)
    characters = write_free_shooter(folder / "data/characters")
    for name in ("Steady", "Fragile", "TOVOR"):
        (folder / f"data/ai/{name}.jar").touch()
    matchup = kestrel_setup("4.5", characters, round_frames=SCRIPT_FRAMES).matchup
    lines = (" ".join(_words(plain(report_of(fight, matchup)))) for fight in lively_fight(matchup))
    (folder / "script.txt").write_text("\n".join(lines), encoding="utf-8")


def keys_used(folder):
    """{(round, frame): (P1's, P2's)} as the stand-in noted them."""
    rows = (map(int, line.split()) for line in (folder / "keys.txt").read_text(encoding="utf-8").splitlines())
    return {(round_, frame): (p1, p2) for round_, frame, p1, p2 in rows}


def _words(value, path=""):
    if isinstance(value, list):
        yield f"{path}={len(value)}"
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _words(part, f"{path}.{name}".lstrip("."))
    else:
        yield f"{path}={int(value)}"
