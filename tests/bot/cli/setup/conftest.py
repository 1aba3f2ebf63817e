import pytest

from tests.standins.obs import PASSWORD, ObsStandIn
from tests.standins.threads import in_a_thread
from tests.standins.twitch import TwitchStandIn


@pytest.fixture
def twitch(monkeypatch):
    with in_a_thread(TwitchStandIn()) as standin:
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", standin.url)
        yield standin


@pytest.fixture
def obs(monkeypatch):
    with in_a_thread(ObsStandIn()) as standin:
        monkeypatch.setenv("CROWDFIGHT_OBS", str(standin.address))
        monkeypatch.setenv("CROWDFIGHT_OBS_PASSWORD", PASSWORD)
        yield standin
