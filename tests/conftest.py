import logging
import os
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from bot import cli

pytest_plugins = ["tests.browser", "tests.standins.guard"]

SHARED = Path(__file__).parents[2] / "shared"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data: the game's character files, recordings and real chat logs."""
    if not SHARED.is_dir():
        pytest.skip("needs the reference data in ../shared")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own settings, tokens and journals."""
    for name in list(os.environ):
        if name.startswith("CROWDFIGHT_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CROWDFIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture
def crowdfight(capsys):
    """Runs a command in this process."""

    def run(*words):
        status = cli.run([str(word) for word in words])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    yield run
    logging.getLogger().handlers.clear()
    for package in ("agents", "bot", "overlays"):
        logging.getLogger(package).setLevel(logging.NOTSET)
