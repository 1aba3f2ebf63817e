import os
import shutil

import pytest

from agents.games.fightingice import timeouts
from tests.standins import fightingice4


@pytest.fixture(scope="session")
def built_game4(tmp_path_factory):
    if not shutil.which("javac"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs a JDK: javac is not on PATH")
    folder = tmp_path_factory.mktemp("built") / "game"
    fightingice4.build(folder)
    return folder


@pytest.fixture
def game4(built_game4, tmp_path, monkeypatch):
    """A folder with the Java stand-in for FightingICE 4.5, which opens no display."""
    monkeypatch.setenv("DISPLAY", ":none")
    return shutil.copytree(built_game4, tmp_path / "Fighting ICE é")


@pytest.fixture
def shorten_timeout(monkeypatch):
    """Call it once the game is under way, so that a stall is noticed soon."""
    return lambda: monkeypatch.setattr(timeouts, "FRAME_SECONDS", 0.2)
