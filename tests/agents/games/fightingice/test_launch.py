import pytest

from agents.games.fightingice import launch
from agents.games.fightingice.launch import _warn_once, check_plan
from agents.plan import Entrant
from common.errors import SettingsError
from tests.agents.games.fightingice.folders import release
from tests.agents.plans import one_steered

ADDRESS = ("127.0.0.1", 1)  # never called


@pytest.fixture
def plan(tmp_path, monkeypatch):
    def make(version="7.1", display=True, **choices):
        monkeypatch.setattr(launch, "has_display", lambda: display)
        usual = {"agent": Entrant("rsfai"), "opponent": Entrant("mctsai")}
        return one_steered(**{**usual, "game_dir": version and release(tmp_path, version), **choices})

    return make


@pytest.mark.parametrize(
    ("choices", "real_time", "has_window"),
    [
        ({}, False, False),
        ({"speed": 1}, True, True),
        ({"opponent": Entrant("human")}, True, True),
        ({"version": "4.5"}, False, False),
    ],
)
def test_only_shows_and_people_get_real_time_and_a_window(choices, real_time, has_window, plan):
    launch = check_plan(plan(**choices))
    assert (launch.real_time, launch.has_window) == (real_time, has_window)


def test_a_show_without_a_display_says_that_it_has_no_window(plan, caplog):
    _warn_once.cache_clear()
    launch = check_plan(plan(speed=1, display=False))
    assert (launch.real_time, launch.has_window) == (True, False)
    assert "without its window" in caplog.text


@pytest.mark.parametrize(
    ("choices", "rules"),
    [
        ({"version": "7.0"}, "7.0"),
        ({"version": "7.0", "rules": "7.1"}, "7.1"),
        ({"version": "4.5", "connect": ADDRESS}, "4.5"),
        ({"version": "4.5", "connect": ADDRESS, "rules": "7.1"}, "7.1"),
    ],
)
def test_the_rules_are_the_folders_unless_given(choices, rules, plan):
    assert check_plan(plan(**choices)).setup.rules == rules


def test_a_java_ai_is_found_however_its_name_is_typed(plan):
    launch = check_plan(plan(opponent=Entrant("jar:tovor.jar"), agent_side=1))
    assert (launch.players, launch.our_sides, launch.java_ai) == (("TOVOR", "crowdfight-P2"), (1,), "TOVOR")


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ({"speed": 2}, "cannot run at speed 2"),
        ({"rules": "4.5"}, "is FightingICE 7.1, not 4.5"),
        ({"opponent": Entrant("jar:Nobody")}, "no Java AI Nobody.*Choose TOVOR"),
        ({"agent": Entrant("rsfai", "KESTREL")}, "no character KESTREL.*Choose ZEN"),
        ({"agent": Entrant("human"), "opponent": Entrant("jar:TOVOR")}, "only to players"),
        ({"opponent": Entrant("human"), "display": False}, "DISPLAY is not set"),
        ({"version": "4.5", "display": False}, "xvfb-run"),
        ({"version": None, "connect": ADDRESS}, "Add --game-dir"),
    ],
)
def test_a_plan_that_the_game_cannot_play_is_refused_before_it_starts(choices, complaint, plan):
    with pytest.raises(SettingsError, match=complaint):
        check_plan(plan(**choices))
