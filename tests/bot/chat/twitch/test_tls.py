"""Through the real command, since that decides which certificates are trusted."""

import asyncio
import sys

import pytest
import trustme

from tests.standins.twitch import TwitchStandIn


@pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere only the system's own store can add an authority"
)
@pytest.mark.parametrize("is_logged_in", [False, True])
@pytest.mark.parametrize(
    ("is_trusted", "said"), [(True, "Joined the chat"), (False, "not trust Twitch's certificate")]
)
async def test_chat_is_reached_over_tls_or_the_certificate_is_blamed(
    monkeypatch, is_logged_in, is_trusted, said
):
    authority = trustme.CA()
    (authority if is_trusted else trustme.CA()).cert_pem.write_to_path("trusted.pem")
    async with TwitchStandIn(authority=authority) as twitch:
        if is_logged_in:
            twitch.save_login()
        monkeypatch.setenv("SSL_CERT_FILE", "trusted.pem")
        monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", twitch.url)
        words = ("-m", "bot", "doctor", twitch.channel, "--port", "0")
        doctor = await asyncio.create_subprocess_exec(sys.executable, *words, stdout=asyncio.subprocess.PIPE)
        report = (await doctor.communicate())[0].decode()
    assert said in next(line for line in report.splitlines() if line.startswith("Chat"))
    assert "internet connection" not in report
