"""Guards the rarer rules where the real game's recordings are not at hand.

The checksums are from an engine that reproduced all of those. They must change only with KESTREL's files.
"""

import json
import zlib
from random import Random

import pytest

from agents.engine.character_files import load_character
from agents.engine.commands import keys_for
from agents.engine.frame import new_timeline, play_frame
from agents.engine.state import Matchup
from agents.engine.views import describe_fight
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS

ROUNDS, FRAMES = 20, 3600


def mashing(seed):
    """Commands for either facing, each held for a while. Of Random's methods, only `random` never changes."""
    random, actions = Random(seed).random, GROUND_ACTIONS + AIR_ACTIONS
    while True:
        keys = keys_for(actions[int(random() * len(actions))], front=random() < 0.5)
        yield from keys + keys[-1:] * int(random() ** 3 * 30)


@pytest.mark.parametrize(("rules_7_1", "expected"), [(False, 1856648867), (True, 1426501357)])
def test_twenty_minutes_of_mashed_keys_come_out_as_ever(rules_7_1, expected):
    matchup, checksum = Matchup.zeros(), 0
    matchup.p1 = matchup.p2 = load_character("KESTREL")
    matchup.rules_7_1 = rules_7_1
    for number in range(ROUNDS):
        timeline, p1, p2 = new_timeline(matchup), mashing(2 * number), mashing(2 * number + 1)
        for frame in range(FRAMES):
            facts = play_frame(timeline, frame, next(p1), next(p2))[:2]
            if frame % 100 == 0:
                facts = describe_fight(timeline.fights[frame % len(timeline.fights)], matchup)["players"]
                facts = [[fighter[field] for field in ("x", "y", "energy", "action")] for fighter in facts]
            checksum = zlib.crc32(json.dumps(facts).encode(), checksum)
    assert checksum == expected
