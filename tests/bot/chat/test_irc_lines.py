import pytest

from bot.chat.irc_lines import chat_event, parse_line
from bot.crowd.messages import ChatMessage, Removal

SAID = ":alice!alice@alice.tmi.twitch.tv PRIVMSG #chan"


def event(text):
    return chat_event(parse_line(text))


def test_a_message_takes_its_details_from_whole_tag_names():
    tags = r"@reply-parent-msg-body=!jeer\s:x;room-id=9;display-name=アリス;id=m;user-id=1;badges=vip/1"
    assert event(f"{tags} {SAID} :hi :)") == ChatMessage("1", "アリス", "hi :)", "alice", "m")


def test_a_message_needs_neither_tags_nor_a_colon():
    assert event(f"{SAID} !cheer") == ChatMessage("alice", "alice", "!cheer", "alice")


@pytest.mark.parametrize(
    "tags", ["mod=1", "mod=0;badges=subscriber/3,broadcaster/1", "badges=lead_moderator/1"]
)
def test_moderators_and_the_broadcaster_are_known(tags):
    assert event(f"@{tags} {SAID} :x").moderator


@pytest.mark.parametrize(("source", "shared"), [(9, False), (8, True)])
def test_a_message_is_shared_when_it_was_typed_in_another_room(source, shared):
    assert event(f"@room-id=9;source-room-id={source} {SAID} :x").shared is shared


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@ban-duration=60;target-user-id=1 :tmi.twitch.tv CLEARCHAT #chan :alice", Removal(viewer="1")),
        (":tmi.twitch.tv CLEARCHAT #chan :Alice", Removal(viewer="alice")),
        ("@room-id=9 :tmi.twitch.tv CLEARCHAT #chan", Removal()),
        ("@login=alice;target-msg-id=m :tmi.twitch.tv CLEARMSG #chan :!cheer", Removal(message_id="m")),
        (":tmi.twitch.tv CLEARMSG #chan :!cheer", None),
        (":tmi.twitch.tv USERNOTICE #chan :!cheer", None),
        (SAID, None),
    ],
)
def test_bans_and_deletions_are_removals_and_the_rest_is_nothing(text, expected):
    assert event(text) == expected


@pytest.mark.parametrize(
    "text", ["", " ", "@id=m", ":alice!al", f"@a={'x' * 20_000} {SAID} :x"], ids=range(5)
)
def test_what_is_not_irc_parses_to_nothing(text):
    assert parse_line(text) is None
