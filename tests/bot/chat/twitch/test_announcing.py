import asyncio
import itertools
import time
from dataclasses import replace

import pytest

from bot.chat.twitch.connection import Timing
from bot.chat.twitch.outbox import CAPACITY, Outbox
from bot.chat.twitch.tokens import TokenFile
from common.model import Health
from tests.bot.chat.twitch.conftest import QUICK, watching
from tests.running_show import until

SEND = "/helix/chat/messages"


async def test_an_announcement_is_sent_and_is_not_the_streamers_vote(twitch, logged_in):
    async with watching(twitch, announce=True) as audience:
        audience.chat.say("!cheer helps Nova")
        await until(lambda: twitch.sent == ["!cheer helps Nova"])
        await twitch.chat("streamer", "hello")
        assert await audience.count() == (0, 0)
        assert audience.texts == ["hello"]


async def test_nothing_is_sent_unless_asked_for(twitch, logged_in):
    async with watching(twitch) as audience:
        audience.chat.say("hello")
        await audience.keeps_counting_through(twitch.drop)
    assert twitch.sent == []


async def test_announcing_without_a_login_says_what_is_missing(twitch, caplog):
    async with watching(twitch, announce=True) as audience:
        audience.chat.say("hello")
        await audience.count()
    assert not any("hello" in line for line in twitch.irc_heard)
    assert "Announcing needs a login" in caplog.text


@pytest.mark.parametrize("fault", [403, 500, "cut", "junk"])
async def test_a_failed_announcement_harms_neither_the_next_nor_the_count(twitch, logged_in, fault):
    twitch.faults[SEND] = [fault]
    async with watching(twitch, announce=True) as audience:
        audience.chat.say("first")
        audience.chat.say("second")
        await until(lambda: twitch.sent == ["second"])
        assert twitch.connections == 1


async def test_after_a_429_the_bot_keeps_quiet(twitch, logged_in, caplog):
    twitch.faults[SEND] = [429]
    async with watching(twitch, announce=True) as audience:
        audience.chat.say("first")
        audience.chat.say("second")
        await until(lambda: "could not be sent" in caplog.text)
        await audience.keeps_counting_through(twitch.drop)
    assert twitch.sent == []


async def test_messages_are_spaced_to_stay_under_20_in_30_seconds():
    assert 30 // Timing().send_gap + 1 <= 20
    outbox, times = Outbox(replace(QUICK, send_gap=0.05)), []
    for text in "abc":
        outbox.put(text)
    began = time.monotonic()
    for _ in "abc":
        await outbox.take()
        times.append(time.monotonic() - began)
    assert all(taken >= 0.049 * earlier for taken, earlier in zip(times, itertools.count(), strict=False))


async def test_a_full_outbox_keeps_the_newest():
    outbox = Outbox(QUICK)
    for number in range(1000):
        outbox.put(str(number))
    assert await outbox.take() == str(1000 - CAPACITY)


async def test_a_text_is_one_line_of_500_characters_and_is_not_repeated():
    outbox = Outbox(QUICK)
    for text in ("two\r\nlines", "two lines", " ", "x" * 600):
        outbox.put(text)
    assert [await outbox.take(), await outbox.take()] == ["two lines", "x" * 500]
    outbox.put("two lines")
    outbox.put("new")
    assert await outbox.take() == "new"


async def test_a_text_that_waited_out_an_outage_is_dropped():
    outbox = Outbox(replace(QUICK, repeat=0.2))
    outbox.put("stale")
    await asyncio.sleep(0.25)
    outbox.put("fresh")
    assert await outbox.take() == "fresh"


async def test_after_logging_out_nothing_more_is_said_and_chat_is_read_anonymously(twitch, logged_in):
    async with watching(twitch, announce=True, tick=0.2) as audience:
        TokenFile().forget()
        audience.chat.say("too late")
        await until(lambda: audience.chat.health == Health("ok", "anonymous"))
        await twitch.chat("ann", "!cheer")
        assert await audience.count() == (1, 0)
        assert [peer.session for peer in twitch.peers] == [None]
        twitch.save_login()
        await until(lambda: "logged in" in audience.chat.health.detail)
        audience.chat.say("back")
        await until(lambda: twitch.sent)
    assert twitch.sent == ["back"]
