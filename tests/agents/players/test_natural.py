import shutil
from pathlib import Path
from statistics import fmean, median

import pytest

from agents.engine.constants import Action
from agents.fighters import find_character
from agents.lab.action_logs import acts_of
from agents.lab.fingerprints import fingerprint, similarity
from agents.lab.tells import ATTACKS, PEOPLE
from agents.players.natural.style import USUAL_STYLE, load_style
from common.errors import UserError
from common.model import P1
from tests.agents.players.sparring import SHOW, Sparred, tells_of
from tests.stored import FORMATS

FORMAT = 'format = "crowdfight-style/1"\n'


def with_style(text, encoding="utf-8"):
    folder = shutil.copytree(find_character("KESTREL", None), Path("characters/OWN"))
    (folder / "style.toml").write_text(text, encoding=encoding)
    return folder


@pytest.mark.parametrize("f", [-1, 0, 1])
def test_it_reaches_the_target_lead(f):
    leads = [fmean(Sparred("natural", "mctsai", f, number=number).leads[-1200:]) for number in range(5)]
    assert median(leads) == pytest.approx(-120 * f, abs=25)


def test_it_has_none_of_the_tells_that_give_showman_away():
    natural, showman = (
        tells_of(Sparred(agent, "rulebot-3", 0, number=number, **SHOW) for number in range(3))
        for agent in ("natural", "showman")
    )
    assert showman.idle < 10 < natural.idle < 38
    assert natural.specials < 12 < showman.specials
    assert showman.key_hold < 4 < natural.key_hold < 14
    assert natural.hits < showman.hits


@pytest.mark.longest
@pytest.mark.parametrize(("opponent", "f"), [("mctsai", 0), ("mctsai", -1), ("rulebot-3", 0)])
def test_as_zen_it_is_within_the_range_of_people(shared, opponent, f):
    zen = {"character": "ZEN", "characters": shared / "fightingice/characters", "seed": 4243}
    tells = tells_of(Sparred("natural", opponent, f, number=number, **zen, **SHOW) for number in range(24))
    for name, (least, most) in PEOPLE.items():
        assert least <= getattr(tells, name) <= most, tells


def test_it_loses_in_the_style_in_which_it_wins():
    winning, losing = (
        fingerprint(
            acts_of(Sparred("natural", "rulebot-3", f, number=number).sides[P1]) for number in range(4)
        )
        for f in (-1, 1)
    )
    assert similarity(winning, losing) > 0.8


def test_a_character_brings_its_own_style():
    tables = "".join(f"[{name}]\nFORWARD_WALK = 1\ncrouch_a = 3\n" for name in ("near", "middle", "far"))
    with_style(f"{FORMAT}saves_specials = 1000\n{tables}[air]\n")
    played = Sparred("natural", "idle", -1, character="OWN", characters=Path("characters"), round_frames=900)
    assert {own.action for own in played.sides[P1]} & ATTACKS == {"CROUCH_A"}
    assert played.leads[-1] > 20


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_what_a_style_leaves_out_is_as_usual(encoding):
    style, usual = (
        load_style(with_style(f"{FORMAT}press = [9, 3]\n", encoding)),
        load_style(USUAL_STYLE.parent),
    )
    assert (style.press, style.near) == ((3, 9), usual.near)


def test_a_style_of_the_first_format_opens():
    first = (FORMATS / "style-1.toml").read_text(encoding="utf-8")
    assert load_style(with_style(first)).far == {(Action.DASH, Action.STAND_B): 2, (Action.STAND,): 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("press = [1, 2]", "should start with the line"),
        ('format = "crowdfight-style/2"', "newer format"),
        (FORMAT + "press = ", "is not TOML"),
        (FORMAT + "pres = [1, 2]", "pres: Extra"),
        (FORMAT + "hold = [0, 5]", "hold 0: Input should be greater"),
        (FORMAT + "[near]\nPUNCH = 1", "near PUNCH: name up to 3 actions"),
        (FORMAT + "[near]\nDOWN = 1", "near DOWN: name up to 3 actions"),
        (FORMAT + "[near]\nSTAND = nan", "near STAND: Input should be"),
    ],
)
def test_a_style_that_cannot_be_used_is_refused_with_the_place(text, cause):
    with pytest.raises(UserError, match=rf"style\.toml.*{cause}"):
        load_style(with_style(text))
