import threading

import pytest

from common.errors import UserError
from overlays.obs.address import ObsAddress
from overlays.obs.client import Obs, ObsError
from tests.standins.obs import PASSWORD, wait_for


def complaint(address, password=PASSWORD, timeout=30):
    with pytest.raises(ObsError) as caught, Obs(address, password, timeout=timeout):
        pass
    return str(caught.value)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("studio-pc:4444", "studio-pc:4444"),
        (" ws://localhost:4456/ ", "localhost:4456"),
        ("localhost", "localhost:4455"),
        ("4456", "127.0.0.1:4456"),
        (":4456", "127.0.0.1:4456"),
        ("[::1]:4455", "[::1]:4455"),
    ],
)
def test_an_address_may_lack_its_host_or_its_port(text, meant):
    assert str(ObsAddress.parse(text)) == meant


@pytest.mark.parametrize(
    "text", ["", "a:b", "a:0", "a:65536", "a b", "a..b", "me:hunter2@a", "obsws://a:4455/hunter2"]
)
def test_a_bad_address_is_refused_without_being_quoted(text):
    with pytest.raises(UserError, match="HOST:PORT") as caught:
        ObsAddress.parse(text)
    assert "hunter2" not in str(caught.value)


def test_each_failure_to_connect_has_its_own_advice(standin, closed_port):
    assert "Safe Mode" in complaint(ObsAddress(port=closed_port))
    assert "wrong password" in complaint(standin.address, "wrong")
    assert "password needed" in complaint(standin.address, "")
    for standin.hello in ("not json", "[]", '{"op": 0}', '{"update-type": "protocol 4"}'):
        assert "not OBS 28 or later" in complaint(standin.address)
    standin.hello, standin.not_ready = None, True
    assert "still starting" in complaint(standin.address, timeout=1)
    standin.frozen = True
    assert "not answering" in complaint(standin.address, timeout=0.1)


def test_an_obs_that_is_starting_is_waited_for(standin):
    def finish_starting():
        wait_for(lambda: standin.requests)
        standin.not_ready = False

    standin.not_ready = True
    threading.Thread(target=finish_starting).start()
    with Obs(standin.address, PASSWORD) as obs:
        assert obs.version == "31.0.0"


def test_a_call_fails_at_once_when_obs_goes_away(standin):
    with Obs(standin.address, PASSWORD, timeout=600) as obs:
        standin.frozen = True
        threading.Timer(0.05, standin.drop).start()
        with pytest.raises(ObsError, match="closed the connection"):
            obs.call("GetVersion")


def test_a_proxy_setting_is_ignored(standin, closed_port, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{closed_port}")
    with Obs(standin.address, PASSWORD) as obs:
        assert obs.version == "31.0.0"
