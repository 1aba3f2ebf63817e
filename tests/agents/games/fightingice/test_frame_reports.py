import pytest

from agents.engine.constants import Action
from agents.engine.state import Fight
from agents.games.fightingice.frame_reports import Rebuilder
from common.errors import GameLostError
from tests.agents.games.fightingice.watching import described
from tests.standins.fightingice import kestrel_setup, lively_fight, report_of, write_free_shooter


@pytest.fixture
def shooter(tmp_path):
    return write_free_shooter(tmp_path / "characters")


@pytest.mark.parametrize("stride", [1, 7])
def test_a_report_is_rebuilt_exactly_even_if_its_attacks_were_born_in_skipped_frames(stride, shooter):
    matchup = kestrel_setup(folder=shooter, round_frames=600).matchup
    rebuilder = Rebuilder(matchup)
    for fight in lively_fight(matchup):
        if fight.frame % stride == 0:
            rebuilt = rebuilder.rebuild(report_of(fight, matchup), Fight.zeros())
            assert described(rebuilt, matchup) == described(fight, matchup)


def test_a_projectile_keeps_its_row_although_an_earlier_row_is_alike(shooter):
    matchup = kestrel_setup(folder=shooter).matchup
    matchup.p1.moves[Action.AIR_UB] = matchup.p1.moves[Action.STAND_D_DF_FA]
    rebuilder, sources = Rebuilder(matchup), set()
    for fight in lively_fight(matchup):
        rebuilt = described(rebuilder.rebuild(report_of(fight, matchup), Fight.zeros()), matchup)
        sources |= {shot["source"] for shot in rebuilt["projectiles"] if shot["owner"] == 0}
    assert sources == {"STAND_D_DF_FA"}


def test_a_frame_without_fighters_is_refused():
    matchup = kestrel_setup().matchup
    blind = report_of(next(lively_fight(matchup)), matchup)._replace(fighters=[])
    with pytest.raises(GameLostError, match="--blind-player"):
        Rebuilder(matchup).rebuild(blind, Fight.zeros())
