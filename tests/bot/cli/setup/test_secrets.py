"""Every login and OBS error is provoked, with every logger at its most verbose, and no secret shows."""

import asyncio
import gc
import itertools
import logging
import traceback

import pytest

from bot.chat.twitch.login import check_login
from bot.chat.twitch.source import TwitchChat
from bot.chat.twitch.tokens import TokenFile
from bot.cli import console
from common.errors import UserError
from overlays.obs.address import ObsAddress
from tests.bot.chat.twitch.conftest import QUICK
from tests.overlays.obs.conftest import linked
from tests.running_show import until
from tests.standins.obs import PASSWORD, ObsStandIn, wait_for
from tests.standins.twitch_accounts import CLIENT_ID, SECRET

FAULTS = (400, 401, 403, 429, 500, "cut", "junk")
HELIX = ("/helix/users", "/helix/eventsub/subscriptions", "/helix/chat/messages")


@pytest.fixture(autouse=True)
def said(monkeypatch, capfd):
    """Collects what a test saw. It must hold no secret, nor may anything logged or printed meanwhile."""
    texts = []

    class Collector(logging.Handler):
        def emit(self, record):
            texts.append(self.format(record))

    root, collector = logging.getLogger(), Collector()
    level = root.level
    root.setLevel(logging.NOTSET)  # more than --verbose gives: the libraries too
    root.addHandler(collector)
    monkeypatch.setattr(console, "start_logging", lambda verbose: None)
    yield texts
    gc.collect()  # a task's unread exception is logged when it is collected
    root.removeHandler(collector)
    root.setLevel(level)
    everything = "\n".join(map(str, [*texts, *capfd.readouterr()]))
    assert SECRET in PASSWORD
    assert SECRET not in everything
    assert ObsStandIn.proof not in everything


@pytest.fixture
def capsys(capfd):
    """Lets `crowdfight` share the stricter capture."""
    return capfd


def test_every_way_that_logging_in_fails(crowdfight, twitch, said):
    results = [
        crowdfight("login", "--client-id", f"oauth:{SECRET}"),
        crowdfight("login", "--client-id", "wrong"),
    ]
    for path, fault in itertools.product(("/oauth2/device", "/oauth2/token", "/oauth2/validate"), FAULTS):
        if path != "/oauth2/token" or fault not in (429, 500, "cut"):  # those are sat out
            twitch.faults[path] = [fault, fault]  # aiohttp repeats a GET that was cut
            results.append(crowdfight("login", "--client-id", CLIENT_ID))
            twitch.faults.clear()
    for answer in ("access_denied", "expired_token", f"unheard of {SECRET}"):
        twitch.accounts.device_answers = [answer]
        results.append(crowdfight("login", "--client-id", CLIENT_ID))
    said += results
    assert all(result.status in (1, 2) and result.err.startswith("crowdfight: ") for result in results)
    said.append(success := crowdfight("login", "--client-id", CLIENT_ID))
    assert success.status == 0
    assert SECRET in TokenFile().path.read_text(encoding="utf-8")
    said.append(TokenFile().load())


@pytest.mark.parametrize("path", ["/oauth2/validate", "/oauth2/token", "/ws", *HELIX])
async def test_every_way_that_a_saved_login_fails(twitch, said, path):
    for fault in FAULTS:
        twitch.save_login()
        twitch.accounts.expire()
        twitch.faults[path] = [fault]
        chat = TwitchChat("streamer", url=twitch.url, announce=True, timing=QUICK)
        task = asyncio.create_task(chat.run(said.append))

        def recovered(chat=chat):
            said.append(chat.health)
            chat.say("hello")
            return not twitch.faults[path] and chat.health.state in ("ok", "degraded")

        await until(recovered)
        task.cancel()
        await asyncio.wait([task])
    assert any("Twitch" in str(text) for text in said)


async def test_not_even_a_traceback_holds_a_token(twitch, said):
    for fault in FAULTS:
        twitch.save_login()
        twitch.accounts.expire()
        twitch.faults["/oauth2/token"] = [fault]
        with pytest.raises(UserError) as caught:
            await check_login(url=twitch.url, timing=QUICK)
        said += traceback.format_exception(caught.value)


def test_a_damaged_token_file_is_not_quoted(crowdfight, twitch, said):
    twitch.save_login()
    path = TokenFile().path
    path.write_bytes(path.read_bytes()[:-5])
    said.append(result := crowdfight("doctor", "streamer", "--port", 0))
    assert "damaged" in result.out


def test_every_way_that_obs_fails(crowdfight, obs, closed_port, monkeypatch, said):
    def expect(complaint, *words):
        for command in (["obs-setup"], ["doctor", "--port", 0]):
            said.append(result := crowdfight(*command, *words))
            assert complaint in result.out + result.err

    expect("crowdfight")
    expect("cannot be reached", "--obs", ObsAddress(port=closed_port))
    expect("HOST:PORT", "--obs", f"obsws://{obs.address}/{PASSWORD}")
    obs.hello = "junk"
    expect("not OBS 28")
    obs.hello = None
    monkeypatch.setenv("CROWDFIGHT_OBS_PASSWORD", f"wrong-{SECRET}")
    expect("wrong password")


def test_every_way_that_obs_fails_during_a_show(obs, said):
    def suffer(fault, value, detail):
        before = getattr(obs, fault)
        setattr(obs, fault, value)
        obs.drop()
        wait_for(lambda: link.health.detail == detail)
        said.append(link.health)
        setattr(obs, fault, before)

    with linked(obs.address, PASSWORD, timeout=0.2) as link:
        suffer("frozen", True, "not answering")
        suffer("not_ready", True, "still starting")
        suffer("kinds", [], "lacks text or colour sources")
        suffer("kinds", [None], "unexpected answer")
        suffer("proof", "", "wrong password")
