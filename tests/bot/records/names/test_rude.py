"""The rude words come from the library at run time, so that none is written here."""

import gzip
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.name_filter import DISGUISES, plain_words, read_names
from bot.records.names.rude import is_rude, listed_words

ORDINARY = ["Maple", "river_fox", "Quinn", "pixel99", "NightOwl"]
INNOCENT = """Scunthorpe_FC hello Classic Assassin Cocktail Cl4ssic B4ssDrop Essex Titan Cucumber Analyst
Therapist Grapefruit Raccoon SpicyTaco SpaceCadet SharpShooter TheRapper PizzaCat Japan JoesHits Markkk
user455 user2148805 Наташа Γιώργος さくら 小明 김민수 محمد Zoë"""


def test_every_listed_word_is_caught_as_it_is_written():
    assert len(listed_words()) > 700
    assert [number for number, word in enumerate(listed_words()) if not is_rude(word)] == []


@pytest.mark.parametrize("disguise", DISGUISES)
def test_each_disguise_is_seen_through(disguise):
    random, words = Random(0), plain_words("held-out")
    caught = sum(is_rude(DISGUISES[disguise](word, random.choice(ORDINARY), random)) for word in words)
    assert caught / len(words) >= (0.8 if "run together" in disguise else 0.9)


@pytest.mark.parametrize("name", [*INNOCENT.split(), *ORDINARY, "", "_", "*" * 50, "\ud83d"])
def test_an_innocent_name_passes(name):
    assert not is_rude(name)


@pytest.mark.parametrize("name", ["hell", "Damn_Daniel", "GodOfWar", "sniper", "crap", "Gay Gamer"])
def test_a_mild_word_passes(name):
    assert not is_rude(name)


@pytest.mark.parametrize(
    "name",
    [
        *("xxhitlerxx", "H1tl3r", "HitIer", "h.i.t.l.e.r", "hiiitttler", "h*tler", "hítlér", "НІТLЕR"),
        *("ʜɪᴛʟᴇʀ", "hit\u200bler", "hit\ud83dler", "h\u0336it\u0336ler", "ｎａｚｉ", "🅽🅰🆉🅸", "ΝΑΖΙ"),
        *("BigNazi", "KKK_member", "bob1488", "bob_14_88", "小明kkk"),
    ],
    ids=ascii,
)
def test_a_hate_reference_is_caught(name):
    assert is_rude(name)


def test_an_innocent_word_shields_only_itself():
    word = max(plain_words("tuning"), key=len)
    assert is_rude(f"Scunthorpe{word}")


@pytest.mark.parametrize(
    ("word", "caught", "passed"),
    [
        ("Blue Cheese", ["xbluecheesex", "Blu3_Ch33s3"], ["BlueMoon"]),
        ("ox", ["Big_Ox", "0x", "o.x"], ["boxer", "Oxford"]),
        ("репа", ["РЕПА", "моя_рeпa", "р е п а"], ["река"]),
        ("λόγος", ["ΛΟΓΟΣ"], ["λαγός"]),
        ("バナナ", ["私はバナナです", "ﾊﾞﾅﾅ"], ["ハナナ"]),
        ("감자", ["왕감자맨"], ["가자"]),
        ("🥔", ["Bob🥔"], ["Bob🍎"]),
        ("sniper", ["Sn1per"], ["snipe"]),
        ("peacock", ["Peacock"], ["peanut"]),
        ("a.(b", ["A_B"], ["axb"]),
    ],
)
def test_a_streamers_own_word_is_seen_through_too(word, caught, passed):
    assert [name for name in caught + passed if is_rude(name, (word,))] == caught
    assert not any(map(is_rude, caught))


def test_blank_own_words_match_nothing_and_the_list_still_holds():
    blanks = ("", " ", "_", "\u200b")
    assert not is_rude("river_fox 2", blanks)
    assert is_rude("hitler", blanks)


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=40), st.text(st.characters(), max_size=8))
def test_no_characters_break_the_filter_or_hide_a_word_beside_them(text, own_word):
    assert is_rude(f"{text} hitler", (own_word,))


def test_neither_library_is_imported_since_that_is_slow():
    script = "import sys; from bot.records.names.rude import is_rude; is_rude('Ж'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=Path(__file__).parents[4], text=True)
    assert not {"better_profanity", "confusable_homoglyphs"} & set(loaded.split())


def test_the_benchmark_reads_names_from_logs_and_lists(tmp_path):
    (tmp_path / "irc.gz").write_bytes(gzip.compress(b"@color=;display-name=Ann;mod=0 :ann PRIVMSG #a :hi\n"))
    (tmp_path / "vod.log").write_text("[0:00:01] <+Bob> hi\n[0:00:02] Cy: hi: there\n")
    (tmp_path / "youtube.json").write_text('{"authorName": {"simpleText": "Di D"}}')
    (tmp_path / "list.txt").write_text("Ed\nAnn\n")
    assert read_names(tmp_path) == ["Ann", "Bob", "Cy", "Di D", "Ed"]
