import os
from pathlib import Path

import pytest

from agents.games.fightingice import log_folder
from agents.games.fightingice.launch import check_plan
from agents.plan import Entrant
from tests.agents.games.fightingice.folders import release
from tests.agents.plans import one_steered

DATE = "2026.01.02-03.04.05"
OURS = [
    f"replay/TimeMode_crowdfight-P1_crowdfight-P2_{DATE}.dat",
    f"replay/HPMode_LGIST_Bot_crowdfight-P2_{DATE}.dat",
    f"point/TimeMode_crowdfight-P1_TOVOR_{DATE}.csv",
    f"style/style_log_crowdfight-P1_TOVOR_{DATE}.csv",
]
NOT_OURS_TO_DELETE = [
    f"replay/HPMode_crowdfight-P1_KeyBoard_{DATE}.dat",
    f"replay/TimeMode_Keyboard_crowdfight-P2_{DATE}.dat",
    f"point/TimeMode_Keyboard_crowdfight-P2_{DATE}.csv",
    f"replay/TimeMode_MctsAi_TOVOR_{DATE}.dat",
    f"replay/TimeMode_my-crowdfight-P1_TOVOR_{DATE}.dat",
    f"replay/TimeMode_crowdfight-P1_TOVOR_{DATE}.json",
    f"replay/TimeMode_crowdfight-P1_TOVOR_{DATE}.dat.gz",
    f"replay/TimeMode_crowdfight-P1_TOVOR_{DATE} best.dat",
    f"replay/kept/TimeMode_crowdfight-P1_TOVOR_{DATE}.dat",
]


@pytest.fixture
def left_of(tmp_path):
    """Writes logs of 100 bytes, the oldest first, and prunes them."""
    game = release(tmp_path / "game [7]", "7.1")

    def prune(names):
        for age, name in enumerate(names):
            (file := game / "log" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(bytes(100))
            os.utime(file, (10**9 + age,) * 2)
        plan = one_steered(agent=Entrant("random"), opponent=Entrant("jar:TOVOR"), game_dir=game)
        log_folder.prune_logs(check_plan(plan))
        return [name for name in names if (game / "log" / name).exists()]

    return prune


@pytest.mark.parametrize(
    ("limit", "value", "kept"),
    [("_MOST_BYTES", 200, 2), ("_MOST_BYTES", 1, 1), ("_MOST_FILES", 3, 3), ("_MOST_FILES", 4, 4)],
)
def test_the_newest_logs_are_kept_up_to_the_limit(left_of, monkeypatch, limit, value, kept):
    monkeypatch.setattr(log_folder, limit, value)
    assert left_of([*OURS, *NOT_OURS_TO_DELETE]) == [*OURS[-kept:], *NOT_OURS_TO_DELETE]


def test_a_persons_rounds_and_the_users_own_logs_are_never_deleted(left_of, monkeypatch):
    monkeypatch.setattr(log_folder, "_MOST_FILES", 0)
    assert left_of([*NOT_OURS_TO_DELETE, *OURS]) == NOT_OURS_TO_DELETE


def test_a_log_that_is_held_open_stops_nothing(left_of, monkeypatch):
    def unlink(file):
        if file.suffix == ".dat":
            raise PermissionError
        os.unlink(file)  # noqa: PTH108

    monkeypatch.setattr(log_folder, "_MOST_FILES", 0)
    monkeypatch.setattr(Path, "unlink", unlink)
    assert left_of(OURS[::-1]) == OURS[1::-1]
