import shutil
from collections import deque

import pytest

from bot.records.challengers_file import ChallengersFile
from bot.show.challenger import Challenger, Lesson
from tests.stored import FORMATS

FIXTURE = FORMATS / "challengers-1.json"
WIN = Lesson("Ana", None, has_won=True)


@pytest.fixture
def file(home):
    home.mkdir()
    shutil.copy(FIXTURE, (its := ChallengersFile()).path)
    return its


def test_two_shows_both_add_to_a_stored_score(file):
    assert file.load() == {"ana": Challenger(level=-2.75, rounds=24, wins=12, losses=9)}
    for each in (ChallengersFile(), file):
        each.save(lessons := deque([WIN]))
        each.save(lessons)
    assert (file.load()["ana"].wins, file.health) == (14, None)


@pytest.mark.parametrize(
    "damage",
    [b"", b"\xff\x00", b"[]", *(FIXTURE.read_bytes().replace(b"-2.75", each) for each in (b"NaN", b"99"))],
)
def test_a_damaged_file_is_set_aside_whole_and_named(file, home, damage, caplog):
    file.path.write_bytes(damage)
    assert file.load() == {}
    file.save(deque([WIN]))
    (kept,) = home.glob("challengers-damaged-*.json")
    assert (kept.read_bytes(), file.load()["ana"].wins) == (damage, 1)
    assert kept.name in file.health.detail in caplog.text


def test_a_newer_file_is_left_alone_and_the_rounds_wait_until_they_can_be_saved(file):
    file.path.write_text(newer := '{"format": "crowdfight-challengers/2"}')
    assert file.load() == {}
    file.save(lessons := deque([WIN]))
    assert (file.path.read_text(), "Upgrade" in file.health.detail) == (newer, True)
    shutil.copy(FIXTURE, file.path)
    file.save(lessons)
    assert (file.load()["ana"].wins, file.health.state) == (13, "ok")
