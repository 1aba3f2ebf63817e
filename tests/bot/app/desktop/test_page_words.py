import pytest

from bot.app.doctor import Diagnosis
from bot.app.page_words import in_page_words
from bot.crowd.parser import ChatParser
from bot.crowd.words import VoteWords
from bot.records.logs.reading import read_log
from common.errors import Fix, UserError


def test_the_terminal_and_the_page_each_get_their_own_fix():
    error = UserError("--first-to is wrong.", Fix("Type this.", "Press that."))
    assert str(error) == "--first-to is wrong. Type this."
    assert in_page_words(error) == "“Wins for a match” is wrong. Press that."
    assert Diagnosis("Game", "FAILED", error).safe_text(in_page_words) == in_page_words(error)


def test_a_table_with_odd_columns_points_to_the_pages_field(tmp_path):
    (tmp_path / "log").write_text("klo,kuka,viesti\n1,ann,!cheer\n")
    with pytest.raises(UserError) as caught:
        read_log(tmp_path / "log", ChatParser(VoteWords()))
    assert "under “Columns”, as in time=" in in_page_words(caught.value)
