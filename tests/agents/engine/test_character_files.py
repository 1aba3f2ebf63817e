import re
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents import engine
from agents.engine.character_files import load_character
from agents.engine.constants import Action
from agents.engine.views import describe_character
from common.errors import SettingsError, UserError

KESTREL = Path(engine.__file__).parent / "characters" / "KESTREL"
CLEAN = (KESTREL / "Motion.csv").read_text(encoding="utf-8")


@pytest.fixture
def load(tmp_path):
    shutil.copytree(KESTREL, tmp_path / "Mine")

    def load(content, file="Motion.csv"):
        (tmp_path / "Mine" / file).write_bytes(content if isinstance(content, bytes) else content.encode())
        return describe_character("", load_character("MINE", tmp_path))

    return load


def with_cell(row, column, text):
    rows = [line.split(",") for line in CLEAN.splitlines()]
    rows[row - 1][column - 1] = text
    return "\n".join(map(",".join, rows))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";"),
        CLEAN.lower(),
        re.sub(r"(\d),", r"\1.0,", CLEAN),
        CLEAN.replace(",", " , "),
        "My fighter\n\n" + CLEAN.replace("\n", "\n,,,\n"),
    ],
    ids=[
        "notepad",
        "unicode text",
        "semicolons",
        "lower case",
        "decimal points",
        "padded",
        "title and empty rows",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(load, saved):
    assert load(saved) == describe_character("", load_character("kestrel"))


@pytest.mark.parametrize(
    ("column", "text", "field"),
    [
        (2, "fast", "length"),
        (9, "SIT", "state"),
        (18, "", "damage"),
        (27, "9", "type"),
        (1, "DASH", "action"),
    ],
)
def test_a_broken_cell_is_refused_with_its_row_and_column(load, column, text, field):
    with pytest.raises(UserError, match=rf"Motion.csv, row 30, column {column} \({field}\)"):
        load(with_cell(30, column, text))


def test_a_table_without_its_last_row_is_refused(load):
    with pytest.raises(UserError, match="has 55 action rows"):
        load(CLEAN.rstrip().rpartition("\n")[0])


def test_a_broken_sprite_file_is_refused_with_its_row_and_column(load):
    with pytest.raises(UserError, match=r"gSetting.txt, row 2, column 4"):
        load("420,330\n210,0,0\n", "gSetting.txt")


def test_an_unknown_character_names_the_known_ones_and_the_way_to_others():
    with pytest.raises(SettingsError, match=r"found JINX, KESTREL.*--game-dir"):
        load_character("ZEN")


@given(at=st.integers(0, len(CLEAN)), cut=st.integers(0, 40), junk=st.binary(max_size=8))
def test_any_damage_gives_a_character_or_a_clear_error(load, at, cut, junk):
    try:
        assert len(load(CLEAN[:at].encode() + junk + CLEAN[at + cut :].encode())["moves"]) == len(Action)
    except UserError as error:
        assert "Motion.csv" in str(error)  # noqa: PT017


def test_the_games_own_files_load(shared):
    zen = load_character("ZEN", shared / "fightingice" / "characters")
    assert (zen.width, zen.pivot, zen.moves[Action.STAND_D_DF_FC].damage) == (400, 140, 120)


def test_a_flag_that_is_neither_true_nor_false_is_false_as_in_the_game_with_a_warning(load, caplog):
    assert load(with_cell(30, 32, "yes")) == load(with_cell(30, 32, "FALSE"))
    assert "(control) holds 'yes'" in caplog.text
