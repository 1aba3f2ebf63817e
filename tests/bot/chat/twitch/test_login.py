import json
import os
import stat
from pathlib import Path

import pytest

from bot.chat.twitch.login import check_login, log_in
from bot.chat.twitch.tokens import Login, TokenFile
from common.errors import UserError
from tests.bot.chat.twitch.conftest import QUICK, watching
from tests.standins.twitch_accounts import CLIENT_ID
from tests.stored import FORMATS

FIXTURE = FORMATS / "login-1.json"
EXAMPLE = Login("exampleclientid", "streamer", "example-access", "example-refresh")


async def attempt(twitch, client_id=CLIENT_ID):
    prompts = []
    await log_in(client_id, lambda *prompt: prompts.append(prompt), url=twitch.url, timing=QUICK)
    return prompts


def saved_as(content):
    tokens = TokenFile()
    tokens.path.parent.mkdir()
    tokens.path.write_bytes(content)
    return tokens


async def test_the_device_flow_shows_a_code_and_saves_a_login_that_works(twitch, home):
    assert await attempt(twitch) == [(f"{twitch.url}/activate", "ABCDEFGH")]
    async with watching(twitch) as audience:
        assert audience.chat.health.detail == "logged in as streamer"
    assert list(Path().rglob("*.json")) == [Path("home/login.json")]


async def test_the_wait_for_consent_outlasts_a_blip(twitch):
    twitch.faults["/oauth2/token"] = [None, "cut", 500]
    await attempt(twitch)
    assert (await check_login(url=twitch.url, timing=QUICK)).name == "streamer"


@pytest.mark.parametrize(
    ("answer", "said"),
    [("access_denied", "declined"), ("expired_token", "ran out"), ("invalid device code", "ran out")],
)
async def test_a_refusal_is_explained_and_the_old_login_stays(twitch, answer, said):
    TokenFile().save(EXAMPLE)
    twitch.accounts.device_answers.append(answer)
    with pytest.raises(UserError, match=said):
        await attempt(twitch)
    assert TokenFile().load() == EXAMPLE


async def test_being_told_to_slow_down_is_obeyed_until_the_code_runs_out(twitch):
    twitch.accounts.device_answers = ["slow_down"]
    twitch.accounts.code_lifetime = 0.2
    with pytest.raises(UserError, match="ran out"):
        await attempt(twitch)


async def test_a_wrong_client_id_and_a_dead_network_are_told_apart(twitch):
    with pytest.raises(UserError, match="does not know that client id"):
        await attempt(twitch, "wrong")
    twitch.faults["/oauth2/device"] = ["cut"]
    with pytest.raises(UserError, match="internet connection"):
        await attempt(twitch)


@pytest.mark.skipif(os.name != "posix", reason="Windows protects the user's folder as a whole")
def test_only_the_user_can_read_the_file():
    tokens = saved_as(b"")
    tokens.path.chmod(0o644)
    tokens.save(EXAMPLE)
    assert stat.S_IMODE(tokens.path.stat().st_mode) == 0o600


def test_a_save_that_fails_leaves_the_old_file_and_no_other(home, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    tokens = saved_as(FIXTURE.read_bytes())
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(UserError, match="No space left"):
        tokens.save(Login("a", "b", "c", "d"))
    assert tokens.load() == EXAMPLE
    assert list(home.iterdir()) == [tokens.path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_format_1_opens(encoding):
    assert saved_as(FIXTURE.read_text(encoding="utf-8").encode(encoding)).load() == EXAMPLE


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"format": "crowdfight-login/2"}, "newer crowdfight"),
        ({"format": 1}, "damaged"),
        ({"access_token": None}, "damaged"),
        ({"access_token": "two\nlines"}, "damaged"),
    ],
)
def test_another_format_is_refused(changes, said):
    with pytest.raises(UserError, match=said):
        saved_as(json.dumps(json.loads(FIXTURE.read_bytes()) | changes).encode()).load()


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b"\xff\x00\xfe", b"[" * 100_000], ids=len)
def test_a_damaged_file_asks_for_a_new_login(content):
    with pytest.raises(UserError, match=r"damaged\. Log in again"):
        saved_as(content).load()


async def test_a_confidential_application_is_refused_at_once_and_not_three_hours_later(twitch):
    twitch.accounts.is_confidential = True
    with pytest.raises(UserError, match=r"Confidential.*client type Public"):
        await attempt(twitch)
    assert TokenFile().load() is None
