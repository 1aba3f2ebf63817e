"""A pytest plugin that keeps every test, and every process it starts, away from Twitch and YouTube."""

import socket

import pytest

from bot.chat.twitch import addresses
from bot.chat.youtube import api


@pytest.fixture(scope="session")
def closed_port():
    """A loopback port that is ours and refuses every connection."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture(autouse=True)
def no_real_chat(home, closed_port, monkeypatch):
    """Runs after `home`, which clears the environment."""
    nowhere = f"http://127.0.0.1:{closed_port}"
    monkeypatch.setattr(addresses, "TWITCH", addresses.servers_at(nowhere))
    monkeypatch.setenv("CROWDFIGHT_TWITCH_URL", nowhere)
    monkeypatch.setattr(api, "API_SERVER", nowhere)
    monkeypatch.setenv("CROWDFIGHT_YOUTUBE_URL", nowhere)
