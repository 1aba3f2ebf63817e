import pytest

from agents.engine.commands import keys_from_letters
from agents.engine.frame import new_timeline, play_frame
from agents.games.fightingice.engine_check import EngineCheck
from agents.games.game import load_setup
from agents.plan import Entrant
from agents.traces.reading import read_trace
from tests.agents.plans import one_steered
from tests.standins.fightingice import kestrel_setup, lively_fight

FRAMES = 1500


def watch(game, loaded, *, seed=0, skipped=()):
    engine_check = EngineCheck(loaded)
    for fight in lively_fight(game.matchup, seed):
        if fight.frame not in skipped:
            engine_check.check(fight)


@pytest.mark.parametrize("rules", ["4.5", "7.1"])
@pytest.mark.parametrize("seed", range(3))
def test_unseen_keys_and_skipped_frames_raise_no_alarm(rules, seed, caplog):
    setup = kestrel_setup(rules, round_frames=FRAMES)
    watch(setup, setup, seed=seed, skipped=range(0, FRAMES, 97))
    assert not caplog.messages


@pytest.mark.parametrize("field", ["damage", "length", "impact_x", "hit_energy"])
def test_other_character_data_is_warned_of_once(field, caplog):
    game = kestrel_setup(round_frames=FRAMES)
    game.matchup.p2.moves[field] += 1
    watch(game, kestrel_setup())
    assert ["character files" in message for message in caplog.messages] == [True]


def test_the_other_rules_of_7_are_named(caplog):
    watch(kestrel_setup("7.0", round_frames=FRAMES), kestrel_setup("7.1"))
    assert ["--rules 7.0" in message for message in caplog.messages] == [True]


def test_no_recording_of_the_real_game_raises_an_alarm(shared, caplog):
    paths = sorted(shared.glob("fightingice/traces/*_hp_*"))
    for path in paths:
        header, lines = read_trace(path)
        p1, p2 = (Entrant("random", name) for name in header["characters"])
        folder = shared / "fightingice/characters"
        setup = load_setup(
            one_steered(agent=p1, opponent=p2), rules=header["version"], folder=folder, usual_character=""
        )
        engine_check, timeline = EngineCheck(setup), new_timeline(setup.matchup)
        fights = list(timeline.fights)
        for frame, line in enumerate(lines):
            play_frame(timeline, frame, *map(keys_from_letters, line["keys"]))
            engine_check.check(fights[frame % len(fights)])
    assert paths
    assert not caplog.messages
