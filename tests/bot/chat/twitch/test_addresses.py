import os
from dataclasses import astuple

import pytest

from bot.chat.twitch.addresses import Servers, channel_name, servers_at
from common.errors import SettingsError


@pytest.mark.parametrize(
    "typed",
    [
        "Some_Name",
        "#some_name",
        " @Some_Name\n",
        "Ｓｏｍｅ＿Ｎａｍｅ",
        "twitch.tv/Some_Name",
        "https://www.twitch.tv/some_name/",
        "https://m.twitch.tv/some_name?sr=a",
        "https://www.twitch.tv/some_name/videos",
        "https://www.twitch.tv/popout/some_name/chat?popout=",
        "https://www.twitch.tv/moderator/some_name",
        "https://dashboard.twitch.tv/u/some_name/stream-manager",
    ],
)
def test_a_channel_is_found_in_a_name_or_an_address(typed):
    assert channel_name(typed) == "some_name"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "#",
        "two words",
        "名前",
        "a" * 26,
        "twitch.tv/",
        "twitch.tv/videos/123",
        "a.test/name",
        "a\r\nJOIN #b",
    ],
)
def test_anything_else_is_refused_with_the_fix(typed):
    with pytest.raises(SettingsError, match=r"twitch\.tv/NAME"):
        channel_name(typed)


def test_one_address_names_all_of_a_stand_ins_servers():
    assert servers_at("http://127.0.0.1:81/") == Servers(
        "ws://127.0.0.1:81/irc", "ws://127.0.0.1:81/ws", "http://127.0.0.1:81/helix/", "http://127.0.0.1:81/"
    )


@pytest.mark.parametrize("url", ["http://a.test:80", "http://127.0.0.1:80@a.test", "127.0.0.1"])
def test_a_stand_in_must_be_on_this_computer(url):
    with pytest.raises(SettingsError, match="CROWDFIGHT_TWITCH_URL"):
        servers_at(url)


def test_under_test_even_the_default_servers_are_on_loopback():
    for address in (*astuple(servers_at(None)), os.environ["CROWDFIGHT_TWITCH_URL"]):
        assert "://127.0.0.1:" in address
