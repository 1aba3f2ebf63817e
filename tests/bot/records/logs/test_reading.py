import bz2
import gzip
import json
import lzma

import pytest

from bot.crowd.crowd import Crowd
from bot.crowd.events import Pin
from bot.records.logs.playback import Playback
from common.errors import UserError
from common.model import Tuning
from tests.bot.records.logs.writers import CHAT, WRITERS, Said, comment, irc


def test_skipped_rows_are_counted_and_the_first_is_shown_as_text(read):
    log = read("[0:00:01] Bob: !cheer\n\x1b[2J PASS oauth:abc123\n[0:00:02] Al: hi\n[0:00:0")
    assert log.summary.skipped == 2
    assert log.notes == [
        r"Skipped 2 rows. The first is line 2 (cut off, or not like the others): \x1b[2J PASS oauth:..."
    ]


def test_a_null_sender_is_skipped(read):
    rows = [comment(said, number) for number, said in enumerate(CHAT)]
    rows[0]["commenter"] = None
    log = read(json.dumps({"comments": rows}))
    assert (log.summary.messages, log.duration) == (7, 69)
    assert "row 1 (no sender)" in log.notes[0]


@pytest.mark.parametrize(
    "style", ["gql-comments-json archiver", "justlog-jsonl", "recent-messages-json", "irc-raw"]
)
def test_a_last_row_that_is_cut_off_is_skipped(read, style):
    text = WRITERS[style](CHAT)
    summary = read(text[: text.rindex("bye") - 8]).summary
    assert (summary.messages, summary.skipped) == (7, 1)


def test_json_rows_are_found_across_blocks_and_the_images_after_them_are_not_read(read):
    rows = [comment(Said(n, "Bob", "!cheer " + "視" * (n % 400)), n) for n in range(2000)]
    summary = read(json.dumps({"comments": rows})[:-1] + ', "embeddedData": ' + "[" * 5000).summary
    assert (summary.cheers, summary.skipped) == (2000, 0)


@pytest.mark.parametrize("damage", ["oops", "NaN", '"\x01"', '"\\ude00"', "9" * 5000], ids=range(5))
def test_json_damaged_in_the_middle_is_refused_with_the_place(read, damage):
    row = '{"time": 1, "user": "a", "message": "!cheer"}'
    with pytest.raises(UserError, match="not valid JSON at row 3"):
        read(f'[{row}, {row}, {{"bits": {damage}}}, {row}]')


def test_json_that_is_cut_off_anywhere_gives_its_whole_rows(read):
    row = '{"time": 1.5, "user": "a", "message": "!cheer \\u00e9", "badges": [true]}'
    text = f'{{"data": {{"messages": [{row}, {row}]}}, "more": false}}'
    for end in range(text.index(row) + len(row), len(text)):
        assert read(text[:end]).summary.cheers == text[:end].count(row)


def test_a_quoted_cell_may_span_lines_but_a_typed_quote_swallows_nothing(read):
    log = read('time,user,message\n1,a,"!cheer\nand, more"\n2,b,"so\n3,c,!jeer\n4,d,they said"\n')
    assert (log.summary.messages, log.summary.cheers, log.summary.jeers, log.notes) == (4, 1, 1, [])


@pytest.mark.parametrize("text", ['{"video": {}, "comments": []}', "[]", "time,user,message\n"])
def test_a_log_without_messages_has_no_rates(read, text):
    log = read(text)
    assert (list(Playback(log, {}).readings()), log.notes) == (
        [],
        ["The log has no messages, and so no votes."],
    )


def test_a_log_without_votes_suggests_its_commonest_first_words(read):
    words = ["LUL"] * 3 + ["gg wp"] * 2 + ["\x1b[31m"] * 4
    (note,) = read("".join(f"[0:00:01] Bob: {word}\n" for word in words)).notes
    assert (
        r"no votes: no message starts with !cheer or !jeer. Its commonest first words are \x1b[31m (4), lul"
        in note
    )
    assert note.endswith("--cheer-words lul --jeer-words gg")


def test_windows_1252_and_a_broken_gzip_are_mentioned(read):
    notes = read(gzip.compress(WRITERS["table-csv"](CHAT).encode("cp1252"))[:-6]).notes
    assert ["not UTF-8" in notes[0], "gzip" in notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("Alice: hello\nBob: !cheer\n", "no time stamps"),
        ("# Start logging at 2024-01-05 23:50:00 CET\nalice: hello\n", "no time stamps"),
        (":a!a@a.tmi.twitch.tv PRIVMSG #chan :!cheer\n", "no time stamp"),
        ("user,message\nalice,!cheer\n", "no time stamps.*Add one called `time`"),
        ("time,user,mood\n1,alice,!cheer\n", "no message column.*time, user, mood"),
        ('{"error": "not found"}', "Its columns are: error"),
        ('[{"time": "soon", "user": "a", "message": "b"}]', "no message that can be replayed"),
        (b"PAR1\x15\x04\x15\x40\x00\x80\xff", "Parquet table. Export it as CSV"),
        (b"SQLite format 3\x00\x10\x00" + bytes(500), "SQLite database. Export it as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "Excel workbook"),
        (lzma.compress(b"time,user,message"), "archive. Unpack it"),
        (bz2.compress(b"time,user,message"), "archive. Unpack it"),
        ("1\r\n00:00:05,000 --> 00:00:07,000\r\nAnn: !cheer\r\n", "holds subtitles"),
        ("WEBVTT\n\n00:05.000 --> 00:07.000\nAnn: !cheer\n", "holds subtitles"),
        ("2024-04-02 18:00:00,250 - INFO - ann: !cheer\n" * 3, "a bot's own log"),
        ("<!DOCTYPE html><p>chat", "web page"),
        (b"PK\x03\x04\x14\x00", "Save the sheet as CSV"),
        ("Dear diary\n12 people came today\nThe end\n", "not a chat log in any known format"),
    ],
)
def test_a_file_that_cannot_be_replayed_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("start", "filler", "cause"),
    [
        ("[0:00:01] Bob: ", "a", "line of more than"),
        ('{"comments": [{"message": "', "a", "JSON value of more"),
        ('{"comments": [', "[", "levels deep"),
        ('{"a": 1}\n{"a":', '{"a":', "line of more than"),
        ("[0:00:01] Bob: hi\n", "?\n", "unreadable rows"),
    ],
)
def test_an_endless_row_is_refused_at_a_limit(read, start, filler, cause):
    with pytest.raises(UserError, match=cause):
        read(start + filler * (40_000_000 // len(filler)))


@pytest.mark.parametrize("filler", [" ", "[0:00:01] Bob: !cheer, and over and over\n"])
def test_a_gzip_of_ten_gigabytes_is_refused_at_a_limit(read, filler):
    member = gzip.compress(filler.encode() * (4_000_000 // len(filler)))
    with pytest.raises(UserError, match=r"4 GiB|500 times"):
        read(member * 2500)


def test_a_typed_name_is_one_viewer_however_it_is_spelt(read):
    assert read("time,user,message\n1,Zoé,a\n2, zoe\u0301 ,b\n3,ＺＯé,c\n").summary.viewers == 1


def test_a_column_whose_name_only_hints_is_taken_with_a_note(read):
    log = read("Day,Time,Twitch user,Message\nFriday,20:00:01,a,!cheer\n2,,b,!jeer\n2,20:00:05,c,hi\n")
    assert (log.duration, log.summary.skipped) == (4, 1)
    assert log.notes[0] == "Took the column `Twitch user` for the user."


def test_one_huge_json_value_is_refused(read):
    with pytest.raises(UserError, match="JSON value of more than"):
        read(b'[{"message": "' + b"a" * 17_000_000)


def test_skipping_ahead_gives_the_same_crowd_as_playing_through(read):
    rows = [
        irc(Said(second, f"V{second % 50}", "!cheer" if second % 3 else "!jeer"), second)
        for second in range(200)
    ]
    order = irc(Said(2, "Mod", "!fight pin jeer 20"), "pin").replace("@display", "@mod=1;display")
    log = read("\n".join([*rows, order]))
    playback = Playback(log, {"window": 10}, Tuning(quorum=20))
    events, crowd = playback.skip_to(150), Crowd(playback.tuning)
    for event in events:
        crowd.apply(event)
    assert (events[0], len(events)) == (Pin(2, "jeer", 20), 12)
    assert crowd.reading(150) == dict(Playback(log, {"window": 10, "quorum": 20}).readings())[150]
    assert [event.time for event in playback.until(152)] == [151, 152]
