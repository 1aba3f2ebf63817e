"""Folders that look like a release, and hold nothing that runs."""

import shutil
import zipfile

from tests.standins.fightingice import CHARACTERS

_MARKS = {
    "4.5": (b"--py4j", "python/PyManager.class"),
    "5.2": (b"--py4j", "struct/AudioData.class"),
    "6.2": (b"--grpc", "struct/AudioData.class"),
    "7.0": (b"--pyftg-mode", "struct/AudioData.class"),
    "7.1": (b"--pyftg-mode", "styletrackers/Tracker.class"),
}


def release(folder, version, *, needs_java=8):
    flag, member = _MARKS[version]
    shutil.copytree(CHARACTERS / "KESTREL", folder / "data/characters/ZEN")
    for part in ("lib", "data/ai"):
        (folder / part).mkdir()
    (folder / "data/ai/TOVOR.jar").touch()
    with zipfile.ZipFile(folder / "FightingICE.jar", "w") as jar:
        jar.writestr("core/Game.class", b"\xca\xfe\xba\xbe\0\0\0" + bytes([44 + needs_java]) + flag)
        jar.writestr(member, b"")
    return folder
