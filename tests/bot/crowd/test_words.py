import pytest

from bot.crowd.parser import VoteWords
from common.errors import SettingsError


@pytest.mark.parametrize(
    "text",
    [
        "!cheer",
        "!cheer \U000e0000",
        "!cheer\U000e0000\U000e0000",
        "!cheer \u034f",
        "!cheer\u034f",
        "!cheer  Kappa",
        "!cheer\u2800",
        "\u200b!cheer",
        "  !cheer",
        "@Alice !cheer",
        "\x01ACTION !cheer\x01",
        "\x01ACTION @alice !cheer\x01",
        "!cheer\x01",
        "!Cheer",
        "!CHEER",
        "！ｃｈｅｅｒ",
        "！ｃｈｅｅｒ\u3000がんばれ",
        "!cheer !jeer",
        "!cheer!!",
    ],
)
def test_every_spelling_is_a_cheer(text):
    assert VoteWords().team(text) == "cheer"


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "@alice",
        "cheer",
        "! cheer",
        "Cheer100",
        "tenmaCheer",
        "!cheerful",
        "Type !cheer",
        "@a @b !cheer",
    ],
)
def test_talk_is_no_vote(text):
    assert VoteWords().team(text) is None


def test_own_words_replace_the_usual_ones_in_any_letter_case():
    words = VoteWords(["PepeLaugh", "POGGERS", "❤️"], ["LULW"])
    teams = [words.team(text) for text in ["poggers", "❤", "LULW x", "!cheer", "LULW!"]]
    assert teams == ["cheer", "cheer", "jeer", None, None]


@pytest.mark.parametrize(
    ("cheer", "cause"),
    [
        ([], "empty"),
        ([" "], "not one word"),
        (["go on"], "not one word"),
        (["!JEER"], "both"),
        (["!fight"], "command"),
    ],
)
def test_words_that_could_never_work_are_refused(cheer, cause):
    with pytest.raises(SettingsError, match=cause):
        VoteWords(cheer)
