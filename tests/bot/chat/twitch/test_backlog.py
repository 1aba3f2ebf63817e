import asyncio

import pytest

from bot.chat.twitch.backlog import CAPACITY, Backlog
from bot.crowd.messages import ChatMessage, Removal
from tests.running_show import until
from tests.standins.twitch_frames import chat_message


def as_line(number, moderator=False):
    return chat_message("streamer", "viewer", "moderator/1", str(number), moderator=moderator)[0]


def as_event(number, moderator=False):
    return ChatMessage("viewer", "viewer", "text", message_id=str(number), moderator=moderator)


async def drained(backlog, last):
    delivered = []
    task = asyncio.create_task(backlog.drain(lambda event: delivered.append(event.message_id)))
    await until(lambda: delivered[-1:] == [last])
    task.cancel()
    return delivered


@pytest.mark.parametrize("message", [as_line, as_event])
async def test_under_a_flood_the_oldest_talk_is_dropped_and_counted_but_no_moderation(message):
    backlog = Backlog(capacity=3)
    for item in (message(0), message(1, moderator=True), Removal(message_id="2"), *map(message, range(3, 8))):
        backlog.put(item)
    assert await drained(backlog, "7") == ["1", "2", "5", "6", "7"]
    assert backlog.dropped == 3


async def test_even_a_flood_of_moderation_is_bounded():
    backlog = Backlog(capacity=2)
    for number in range(10):
        backlog.put(Removal(message_id=str(number)))
    assert await drained(backlog, "9") == ["6", "7", "8", "9"]
    assert backlog.dropped == 6


async def test_a_burst_of_20_000_loses_nothing():
    backlog = Backlog(CAPACITY)
    for number in range(20_000):
        backlog.put(as_event(number))
    assert len(await drained(backlog, "19999")) == 20_000
