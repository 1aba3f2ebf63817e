"""Who wins the streamer's fight, in whole rounds against simulated people."""

from statistics import fmean

import pytest

from common.model import P2, lead_of
from tests.standins.streamer import night_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("person", ["masher", "one-move", "beginner"])
def test_after_five_rounds_the_cheers_win_it_for_anybody_and_the_jeers_lose_it(person):
    show = night_of(person, [None] * 5 + ["cheer", None, "jeer"] * 4, seed=1, playouts=100)
    leads = [lead_of(each.result.hp, P2) for each in show.rounds.played[5:]]
    assert sum(lead > 0 for lead in leads[::3]) >= 3
    assert abs(fmean(leads[1::3])) < 100  # a silent chat leaves it open
    assert sum(lead > 0 for lead in leads[2::3]) <= 1


def test_voting_again_for_an_ultimate_can_turn_a_close_vote():
    show = night_of("masher", ["cheer"] * 24, hecklers=2, seed=1, playouts=100)
    damage = show.config.replay.ultimate_damage
    assert any(-damage[each.number] < lead_of(each.result.hp, P2) < 0 for each in show.rounds.played)
