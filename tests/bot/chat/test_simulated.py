from collections import Counter

from bot.chat.simulated import SimulatedChat
from bot.crowd.words import VoteWords


def chat(kind="busy", lead=0, seconds=440):
    crowd = SimulatedChat(VoteWords(("W",), ("L",)), seed=1)
    crowd.room, crowd.cheered_lead = kind, lead
    return [message for second in range(seconds) for message in crowd.messages_until(second)]


def cheers(messages):
    return sum(message.text == "W" for message in messages) / len(messages)


def test_the_crowd_backs_whoever_is_losing():
    assert cheers(chat(lead=-200)) > 0.6 > 0.4 > cheers(chat(lead=200))


def test_each_kind_of_room_has_its_own_habits():
    assert len({message.viewer for message in chat("quiet")}) == 4
    assert cheers(chat("raid", seconds=60)) < 0.25
    assert Counter(message.viewer for message in chat("troll")).most_common(1)[0][1] > 1000


def test_a_seed_fixes_the_crowd():
    assert chat(seconds=20) == chat(seconds=20)
