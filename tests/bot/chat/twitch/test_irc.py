import subprocess
import sys

import pytest

from bot.chat.twitch.irc import LineJoiner
from common.errors import UserError
from common.model import Health
from tests.bot.chat.twitch.conftest import watching
from tests.running_show import until
from tests.standins.twitch_frames import chat_message


def line(login, text):
    return chat_message("streamer", login, text, f"id-{login}")[0] + "\r\n"


async def test_it_joins_anonymously_and_answers_pings(twitch):
    async with watching(twitch) as audience:
        await twitch.raw("PING :tmi.twitch.tv\r\n")
        await until(lambda: len(twitch.irc_heard) == 4)
        assert audience.chat.health == Health("ok", "anonymous")
    capabilities, nick, *rest = twitch.irc_heard
    assert capabilities == "CAP REQ :twitch.tv/tags twitch.tv/commands"
    assert nick.removeprefix("NICK justinfan").isdigit()
    assert rest == ["JOIN #streamer", "PONG :tmi.twitch.tv"]


async def test_counting_goes_on_after_reconnect(twitch):
    async with watching(twitch) as audience:
        await audience.keeps_counting_through(lambda: twitch.raw(":tmi.twitch.tv RECONNECT\r\n"))


async def test_a_frame_may_hold_several_lines_and_nonsense(twitch):
    async with watching(twitch) as audience:
        await twitch.raw(line("a", "!cheer") + "\r\n@cut=off\r\n:\r\n" + line("b", "!jeer \u2028 x"))
        assert await audience.count() == (1, 1)
        assert twitch.connections == 1


async def test_a_cut_off_line_is_no_vote_and_spoils_no_other(twitch):
    async with watching(twitch) as audience:
        await twitch.raw(line("a", "!cheerful").removesuffix("ful\r\n"))
        await twitch.raw(line("b", "!jeer"))
        assert await audience.count() == (0, 1)


def test_a_line_may_be_split_or_cut_off_anywhere():
    first, second = line("a", "!cheer"), line("b", "!jeer")
    for cut in range(1, len(first)):
        split, cut_off = LineJoiner(), LineJoiner()
        assert split.feed(first[:cut]) + split.feed(first[cut:]) == [first.strip()]
        assert cut_off.feed(first[:cut]) + cut_off.feed(second) == [second.strip()]


def test_a_line_without_end_is_not_kept_for_ever():
    joiner = LineJoiner()
    for _ in range(1000):
        joiner.feed("x" * 1000)
    assert len(joiner.feed("\r\n")[0]) < 20_000


async def test_a_suspended_channel_is_reported_at_once(twitch):
    twitch.exists = False
    async with watching(twitch, None, join=600) as audience:
        await until(lambda: twitch.peers)
        await twitch.raw("@msg-id=msg_channel_suspended :tmi.twitch.tv NOTICE #streamer :Gone.\r\n")
        with pytest.raises(UserError, match="suspended"):
            await audience.task


async def test_a_network_that_dies_while_joining_is_not_a_missing_channel(twitch):
    twitch.exists = False
    async with watching(twitch, None, join=0.4) as audience:
        await until(lambda: len(twitch.irc_heard) == 3)
        twitch.go_silent()
        twitch.exists = True
        await audience.reaches("ok")


def test_twitchio_is_not_imported_without_a_login():
    program = "import sys, bot.chat.twitch; sys.exit('twitchio' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


async def test_one_lost_join_is_not_a_missing_channel(twitch):
    twitch.joins_to_lose = 1
    async with watching(twitch, join=1):
        assert twitch.connections == 2
