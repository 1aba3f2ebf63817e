import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from common import textfiles
from common.errors import UserError
from common.textfiles import decode, open_text


def lines_of(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with open_text(tmp_path / "file") as file:
        return list(file.lines()), file


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_text(encoding):
    assert decode("NAME=Zoë’s €\r\n".encode(encoding)) == "NAME=Zoë’s €\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n"])
def test_lines_break_at_line_endings_alone(tmp_path, ending):
    assert lines_of(tmp_path, f"a\u2028b\x0c\x85c{ending}d".encode())[0] == ["a\u2028b\x0c\x85c", "d"]


def test_a_character_that_straddles_two_blocks_stays_whole(tmp_path):
    lines, file = lines_of(tmp_path, "視聴者\n".encode() * 60_000)
    assert (set(lines), len(lines), file.encoding) == ({"視聴者"}, 60_000, "utf_8")


CHAT = [*"abZ :$é€’ß¡", "😀", "草", "привет", "\U000e0000", "\u034f", "\x01ACTION ", "⣿⣷⣄", "( ͡° ͜ʖ ͡°)", "\n"]
STARTS = ["CROWDFIGHT_AGENT_NAME=", "time,user,message\n1,", "[0:00:01] ", '{"comments":[{"body":"', "# --- "]


@given(
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(CHAT)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_taken_for_another_encoding_however_odd_the_chat(start, chat, encoding):
    text = start + "".join(chat)
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_is_read_right(tmp_path, encoding):
    assert (
        lines_of(tmp_path, ("[0:00:01] bob: hi\n" * 50_000 + "Zoë’s €").encode(encoding))[0][-1] == "Zoë’s €"
    )


@pytest.mark.parametrize("rest", ["", "\n[0:00:09] 視聴者: 草"])
def test_a_character_that_a_crash_cut_in_two_spoils_no_other(tmp_path, rest):
    whole = ["[0:00:01] 視聴者: !cheer"] * 5
    lines, _ = lines_of(tmp_path, "\n".join([*whole, "[0:00:02] 聴"]).encode()[:-1] + rest.encode())
    assert lines == [*whole, "[0:00:02] \N{REPLACEMENT CHARACTER}", *rest.split("\n")[1:]]


def test_a_gzip_that_is_cut_off_gives_what_it_has(tmp_path):
    numbers = [str(number) for number in random.Random(1).sample(range(10**9), 500)]
    lines, file = lines_of(tmp_path, gzip.compress("\n".join(numbers).encode())[:-200])
    assert file.damaged
    assert lines[:400] == numbers[:400]


@pytest.mark.parametrize(
    ("filler", "cause"),
    [(b"a", "line of more than"), (b"a" * 99_999 + b"\n", "500 times")],
    ids=["line", "lines"],
)
def test_a_gzip_of_endless_repetition_is_refused(tmp_path, filler, cause):
    member = gzip.compress(filler * (4_000_000 // len(filler)))
    with pytest.raises(UserError, match=cause):
        lines_of(tmp_path, member * 500)


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(textfiles, "LARGEST_FILE", 1000)
    with pytest.raises(UserError, match="GiB"):
        lines_of(tmp_path, gzip.compress(b"line\n" * 1000))


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), (".", "is a folder")])
def test_a_wrong_path_is_explained(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause), open_text(tmp_path / name):
        pass
