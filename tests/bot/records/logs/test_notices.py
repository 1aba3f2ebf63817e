"""A viewer's text in a notice counts in every log as it does in the live chat."""

import json

import pytest

from tests.bot.records.logs.writers import WRITERS, Said, capture, irc, rustlog, youtube

HELLO, BYE = Said(0, "Alice", "hello"), Said(9, "Bob", "bye")
RENEWED = "Bob subscribed at Tier 1. They've subscribed for 8 months!"
STREAK = "Bob watched 5 consecutive streams and sparked a watch streak!"
BOBS = Said(5, "Bob", "!cheer go: now!")
JOINED = BOBS._replace(text=f"{RENEWED} {BOBS.text}")
ONE_CHEER, NOTHING = ([(5, "bob", "cheer")], 3, 2, 0), ([], 2, 2, 0)


def counted(log):
    votes = [(round(vote.time), vote.viewer.removeprefix("u"), vote.team) for vote in log.events]
    return votes, log.summary.messages, log.summary.viewers, log.summary.skipped


def user_notice(kind, text):
    tags = irc(BOBS, 7).partition(" ")[0]
    return f"{tags};login=bob;msg-id={kind} :tmi.twitch.tv USERNOTICE #chan{text and ' :'}{text}"


def with_row(style, row):
    text = WRITERS[style]([HELLO, BYE])
    if style.split()[0].endswith("-json"):
        document = json.loads(text)
        (document["messages"] if isinstance(document, dict) else document).insert(1, row)
        return json.dumps(document)
    *before, last = text.splitlines()
    return "\n".join([*before, row, last])


@pytest.mark.parametrize(
    "style",
    [
        "twitchdownloader-json",
        "twitchdownloader-text",
        "twitchdownloader-html",
        "gql-comments-json archiver",
        "tcd-irc-style",
        "chat-downloader-json",
        "chat-downloader-text",
        "justlog-text",
        "table-csv",
    ],
)
def test_a_resubscription_that_is_written_as_its_viewers_message_is_a_vote(read, style):
    assert counted(read(WRITERS[style]([HELLO, JOINED, BYE]))) == ONE_CHEER


@pytest.mark.parametrize(
    ("style", "row"),
    [
        ("irc-raw", user_notice("resub", BOBS.text)),
        ("recent-messages-json", user_notice("resub", BOBS.text)),
        ("justlog-json", rustlog(JOINED, 7) | {"type": 4, "raw": user_notice("resub", BOBS.text)}),
        ("justlog-json basic", rustlog(JOINED, 7) | {"tags": {"system-msg": RENEWED}}),
        ("justlog-text", f"[2024-01-5 23:59:35] #chan {JOINED.text}"),
        ("chatty", f"[23:59:35] [Notification] {RENEWED} [{BOBS.text}]"),
        ("chat-downloader-text", f"59:55 | {JOINED.text}"),
        ("chat-downloader-text", f"59:55 | *$5.00* Bob: {BOBS.text}"),
        ("chat-downloader-json", capture(BOBS, 7) | {"message_type": "resubscription"}),
        ("chat-downloader-json", capture(BOBS, 7) | {"message_type": "paid_message"}),
    ],
)
def test_the_text_of_a_resubscription_or_a_super_chat_is_a_vote(read, style, row):
    assert counted(read(with_row(style, row))) == ONE_CHEER


@pytest.mark.parametrize(
    ("style", "row"),
    [
        ("irc-raw", user_notice("resub", "")),
        ("irc-raw", user_notice("announcement", "!cheer")),
        ("justlog-json basic", rustlog(BOBS._replace(text=RENEWED), 7) | {"tags": {"system-msg": RENEWED}}),
        ("justlog-text", f"[2024-01-5 23:59:35] #chan {STREAK} !cheer"),
        ("chatty", f"[23:59:35] [Notification] {RENEWED}"),
        ("chat-downloader-json", capture(BOBS, 7) | {"message_type": "paid_message", "message": None}),
        ("chat-downloader-json", capture(BOBS, 7) | {"message_type": "ticker_paid_message_item"}),
    ],
)
def test_other_notices_are_neither_messages_nor_faults(read, style, row):
    assert counted(read(with_row(style, row))) == NOTHING


@pytest.mark.parametrize(
    ("notice", "cheers"),
    [
        ("Bob subscribed with Prime. They've subscribed for 9 months, currently on a 3 month streak!", 1),
        ("Bob just subscribed with Twitch Prime. Bob subscribed for 11 months in a row!", 1),
        (RENEWED.replace("Bob", "視聴者"), 1),
        (RENEWED.replace("Bob", "Eve"), 0),
        (STREAK, 0),
    ],
)
def test_only_the_senders_own_resubscription_is_taken_apart(read, notice, cheers):
    chat = [HELLO, BOBS._replace(text=f"{notice} !cheer")]
    assert read(WRITERS["twitchdownloader-text"](chat)).summary.cheers == cheers


def test_an_opening_notice_that_is_timed_unlike_the_messages_costs_none_of_them(read):
    opening = capture(HELLO, 9) | {"message_type": "viewer_engagement_message"}
    rows = [youtube(said, number) for number, said in enumerate([HELLO, BOBS, BYE])]
    log = read(json.dumps([opening, *rows]))
    assert (log.summary.messages, log.summary.duration, log.summary.skipped) == (3, 9, 0)
