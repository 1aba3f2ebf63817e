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
    assert (set(lines), len(lines), file.encoding) == ({"視聴者"}, 60_000, "utf-8")


CHAT = [*"abZ :$é€’ß¡", "😀", "草", "привет", "\U000e0000", "\u034f", "\x01ACTION ", "⣿⣷⣄", "( ͡° ͜ʖ ͡°)", "\n"]
CHAT += [
    "+AGEAYgBj-",
    "~{<:Ky2;S{#,~}",
    "\x1b$B$3$s\x1b(B",
    '<meta charset="cp1251">',
]  # like other encodings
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


@pytest.mark.parametrize("letter", "é草😀")
def test_a_files_only_accent_may_straddle_two_blocks(tmp_path, letter):
    assert lines_of(tmp_path, b"ab\n" * (2**18 // 3) + letter.encode())[0][-1] == letter


@pytest.mark.parametrize(
    ("encoding", "chat"),
    [
        ("cp1251", "всем привет, было очень интересно"),
        ("cp932", "こんばんは、今日も楽しかったです"),
        ("cp949", "안녕하세요 오늘 정말 재미있었습니다"),
    ],
)
def test_chat_in_a_code_page_is_read(tmp_path, encoding, chat):
    assert lines_of(tmp_path, f"1,ann,{chat}".encode(encoding))[0] == [f"1,ann,{chat}"]


def test_a_last_character_that_a_crash_cut_in_two_spoils_no_other(tmp_path):
    whole = ["[0:00:01] 視聴者: !cheer"] * 5
    lines, _ = lines_of(tmp_path, "\n".join([*whole, "[0:00:02] 聴"]).encode()[:-1])
    assert lines == [*whole, "[0:00:02] \N{REPLACEMENT CHARACTER}"]


def test_a_gzip_that_is_cut_off_gives_what_it_has(tmp_path):
    numbers = [str(number) for number in random.Random(1).sample(range(10**9), 500)]
    lines, file = lines_of(tmp_path, gzip.compress("\n".join(numbers).encode())[:-200])
    assert file.damaged
    assert lines[:400] == numbers[:400]


def test_an_endless_line_is_refused(tmp_path):
    with pytest.raises(UserError, match="line of more than"):
        lines_of(tmp_path, b"a" * 2_000_000)


def packed(ratio):
    """12 MB in 40 lines, with as much noise as leaves it just over that ratio."""
    for count in range(300, -1, -2):
        noise = random.Random(1)
        text = b"".join(noise.randbytes(count).hex().encode() + b"a" * 300_000 + b"\n" for _ in range(4))
        if len(text) / len(member := gzip.compress(text)) > ratio:
            return member * 10
    raise AssertionError


NOISE = gzip.compress(random.Random(1).randbytes(500_000).hex("\n", 40).encode())


@pytest.mark.parametrize(
    ("start", "ratio"),
    [(b"", 501), (b"", 515), (b"", 900), (NOISE, 515), (NOISE + bytes(20_000), 515)],
    ids=["501", "515", "900", "after a loose start", "after padding"],
)
def test_a_gzip_past_the_packing_limit_is_refused_before_any_of_it_is_read(tmp_path, start, ratio):
    (tmp_path / "file").write_bytes(start + packed(ratio))
    with pytest.raises(UserError, match="500 times"), open_text(tmp_path / "file"):
        pass


def test_a_gzip_within_the_packing_limit_is_read(tmp_path):
    assert len(lines_of(tmp_path, packed(450))[0]) == 40


def test_a_gzip_whose_end_is_past_the_size_limit_is_refused_before_any_of_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(textfiles, "LARGEST_FILE", 10_000_000)
    (tmp_path / "file").write_bytes(NOISE + packed(450))
    with pytest.raises(UserError, match="GiB"), open_text(tmp_path / "file"):
        pass


def test_a_gzips_size_is_foretold_from_its_latest_part(tmp_path):
    """The damage keeps the measuring from ever getting as far as the limit."""
    (tmp_path / "file").write_bytes(NOISE * 4 + packed(450) * 8 + b"damage" * 2_000_000)
    with pytest.raises(UserError, match="4 GiB"), open_text(tmp_path / "file"):
        pass


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(textfiles, "LARGEST_FILE", 1000)
    with pytest.raises(UserError, match="GiB"):
        lines_of(tmp_path, gzip.compress(b"line\n" * 1000))


@pytest.mark.parametrize(("name", "cause"), [("absent", "does not exist"), (".", "is a folder")])
def test_a_wrong_path_is_explained(tmp_path, name, cause):
    with pytest.raises(UserError, match=cause), open_text(tmp_path / name):
        pass
