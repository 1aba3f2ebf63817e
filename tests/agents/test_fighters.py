import json
import shutil
from itertools import combinations
from pathlib import Path

import pytest

from agents.fighters import OWN_CHARACTERS, OWN_FIGHTERS, fighter_names, load_look
from agents.match import readable_characters
from bot.settings.fight import FightSettings
from common.errors import UserError
from tests.stored import FORMATS

EMBER = (FORMATS / "fighter-1.toml").read_text(encoding="utf-8")


def with_look(text, character="EMBER", encoding="utf-8"):
    folder = Path("fighters", character)
    shutil.copytree(OWN_CHARACTERS / "VESPER", folder)
    (folder / "fighter.toml").write_text(text, encoding=encoding)
    return folder


def test_the_four_share_no_name_body_ultimate_moves_or_style():
    for pair in combinations([OWN_CHARACTERS / name for name in OWN_FIGHTERS], 2):
        one, other = map(load_look, pair)
        assert all(getattr(one, part) != getattr(other, part) for part in ("name", "body", "ultimate"))
        for file in ("Motion.csv", "style.toml"):
            assert len({(folder / file).read_bytes() for folder in pair}) == 2


def test_a_look_of_the_first_format_opens():
    look = load_look(with_look(EMBER))
    assert (look.name, look.tagline, look.ultimate, look.body) == (
        "Ember",
        "Burns bright",
        "Wildfire",
        "witch",
    )
    assert (look.colours.cloth, look.mirror_colours.cloth) == ("#d02020", "#2020d0")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("colour", ["#FF0033", "ff0033", " #f03 "])
def test_a_look_reads_as_notepad_saves_it_and_a_colour_as_people_paste_it(encoding, colour):
    look = load_look(with_look(EMBER.replace("Ember", "Zoë").replace("#d02020", colour), encoding=encoding))
    assert (look.name, look.colours.cloth) == ("Zoë", "#ff0033")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"#d02020"', '"red"', "colours cloth: write a colour as a colour picker gives it"),
        ('"#d02020"', "#d02020", "is not TOML"),
        ('"witch"', '"wizard"', "body: Input should be 'android', 'brawler'"),
        ("Ember", "E" * 26, "name: String should have at most 25"),
        ("tagline", "tag_line", "tag_line: Extra inputs"),
        ("fighter/1", "fighter/2", "newer format"),
    ],
)
def test_a_mistake_is_named(old, new, cause):
    with pytest.raises(UserError, match=cause):
        load_look(with_look(EMBER.replace(old, new)))


def test_a_folder_adds_a_fighter_or_replaces_one_of_ours():
    with_look(EMBER, "ember")
    folder = with_look(EMBER.replace("Ember", "Red Rook"), "ROOK").parent
    names = fighter_names(folder)
    assert (names["EMBER"], names["ROOK"], names["NOVA"]) == ("Ember", "Red Rook", "Nova")


def test_a_fighter_with_a_mistake_is_not_offered_and_the_mistake_is_named(caplog):
    (with_look(EMBER, "BARE") / "Motion.csv").unlink()
    (with_look(EMBER, "BROKEN") / "Motion.csv").write_text("oops")
    offered = readable_characters(FightSettings(characters=with_look(EMBER).parent).plan(in_show=True))
    assert set(offered) == {*OWN_FIGHTERS, "KESTREL", "EMBER"}
    assert "BROKEN is left out" in caplog.text
    assert "BARE has no Motion.csv" in caplog.text
    readable_characters(FightSettings(characters="fighters/EMBER").plan(in_show=True))
    assert "the one around it" in caplog.text


@pytest.mark.parametrize(("f", "winner"), [(-0.334, "agent"), (0.334, "opponent")])
@pytest.mark.parametrize("pair", [("NOVA", "VESPER"), ("ROOK", "JINX")])
def test_a_lone_voter_steers_a_pairing_either_way(crowdfight, pair, f, winner):
    """benchmarks/pairings.py measures them all."""
    who = ("--agent", "natural", "--duel", "--character", pair[0], "--opponent-character", pair[1])
    words = ("--mode", "hp", "--playouts", 200, "--seed", 1, "--rounds", 1, "--json")
    (played,) = json.loads(crowdfight("match", *who, *words, f"--f={f}").out)["rounds"]
    assert played[f"{winner}_hp"] > min(played["agent_hp"], played["opponent_hp"]) == 0
