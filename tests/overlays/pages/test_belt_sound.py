"""The belt's sounds, rendered offline by the browser."""

import pyloudnorm
import pytest

from tests.browser import also_in_old_chromium, in_browser
from tests.overlays.pages import test_sound as sound
from tests.overlays.pages.test_sound import AUDIBLE, EFFECTS, RATE, SILENT, level, on_the_ladder

pytestmark = [in_browser, also_in_old_chromium]

render = sound.render


def for_the_belt(*kinds):
    belt = {"holder": "ann", "defences": 1, "queue": [], "is_boss": False}
    return on_the_ladder(EFFECTS, *kinds) | {"ladder": None, "belt": belt}


async def test_each_end_of_a_fight_is_heard_and_none_is_too_loud(render):
    for kind in ("belt_taken", "belt_defended", "belt_lost"):
        samples = await render([(0, for_the_belt(kind))], 6)
        assert -32 < pyloudnorm.Meter(RATE).integrated_loudness(samples) < -18, kind
        assert abs(samples).max() < 10 ** (-2.5 / 20), kind


async def test_a_rush_of_joins_is_one_soft_chime_a_second(render):
    one = await render([(0, for_the_belt()), (1, for_the_belt("joined"))], 2)
    rush = await render([(n / 40, for_the_belt(*["joined"] * (n + 1))) for n in range(60)], 2)
    assert SILENT + 20 < level(one, 1, 1.5) < AUDIBLE + 10
    assert level(rush, 1, 1.9) == pytest.approx(level(one, 1, 1.9), abs=0.5)
