from dataclasses import replace
from statistics import fmean

import pytest

from agents.engine.constants import Action, Key
from agents.match import Match, prepare
from agents.plan import Budget, Entrant, FSchedule
from agents.players.roster import ROSTER
from agents.traces.checking import check_trace
from agents.traces.reading import read_trace
from agents.traces.recording import RecordingFolder
from agents.tracking import Tracking
from common.errors import SettingsError
from common.model import P1, P2
from tests.agents.plans import one_steered


def plan(agent="rsfai", opponent="random", character=None, playouts=80, **details):
    budget = Budget(playouts=playouts)
    return one_steered(
        agent=Entrant(agent, character, budget), opponent=Entrant(opponent, character, budget), **details
    )


def track(plan, f=0.0, number=1):
    tracking = Tracking(plan.agent_side)
    Match(plan).play_round(number, lambda _: f, tracking.watch)
    return tracking


class Scripted:
    """Presses B once, on seeing frame 20, and notes all that it is shown."""

    def __init__(self):
        self.shown = []

    def act(self, observation, f):
        seen = None if observation.seen is None else int(observation.seen.frame)
        self.shown.append((observation.frame, seen, observation.in_control, f))
        return Key.B.value if seen == 20 else 0


@pytest.fixture
def scripted(monkeypatch):
    player = Scripted()
    monkeypatch.setitem(ROSTER, "scripted", lambda seat: player)
    return player


def test_a_player_sees_frame_n_minus_14_and_its_keys_land_15_frames_after_what_it_saw(scripted):
    actions = []
    Match(plan("scripted", round_frames=40)).play_round(
        1, lambda _: 0.0, lambda tick, f: actions.append(tick.shown.p1.action)
    )
    assert [seen for _, seen, _, _ in scripted.shown] == [None] * 14 + list(range(26))
    assert actions.index(Action.STAND_B) == 35
    assert [in_control for _, _, in_control, _ in scripted.shown[34:36]] == [True, False]


@pytest.mark.parametrize("side", [0, 1])
def test_the_agent_gets_the_newest_f_on_every_frame(scripted, side):
    Match(plan("scripted", agent_side=side, round_frames=4)).play_round(
        1, lambda frame: FSchedule(-1, 1).f_at(frame, 4)
    )
    assert [f for *_, f in scripted.shown] == [-1, -1, 1, 1]


def test_the_opponent_is_not_steered(scripted):
    Match(plan("random", "scripted", round_frames=4)).play_round(1, lambda _: 1.0)
    assert {f for *_, f in scripted.shown} == {0}


def test_in_a_duel_the_second_corner_gets_the_negative_of_f(scripted):
    duel = replace(plan("random", "scripted", round_frames=4), steering=(1, -1))
    Match(duel).play_round(1, lambda _: 0.25)
    assert {f for *_, f in scripted.shown} == {-0.25}


def test_two_steered_corners_aim_for_one_lead():
    duel = replace(plan("showman", "showman", playouts=200, round_frames=2400), steering=(1, -1))
    assert track(duel, f=0.5).late_lead == pytest.approx(-60, abs=20)


def test_an_open_game_takes_other_players_of_ours_but_not_another_character_or_a_person():
    match = Match(plan(), keyboard=lambda: 0)
    others = [plan(character="ZEN"), plan(opponent="human"), plan(start_hp=9), plan(opponent="eai", seed=7)]
    assert [match.change_plan(other) for other in others] == [False, False, False, True]
    assert match.plan == others[-1]


@pytest.mark.parametrize("character", ["KESTREL", "ZEN"])
@pytest.mark.parametrize("agent", ["gbeai", "rsfai"])
def test_f_orders_the_lead(agent, character, request):
    folder = request.getfixturevalue("shared") / "fightingice" / "characters" if character == "ZEN" else None
    sides = [plan(agent, character=character, characters=folder, agent_side=side) for side in (0, 1)]
    winning, level, losing = (fmean(track(each, f).late_lead for each in sides) for f in (-1, 0, 1))
    assert winning - 40 > level > losing + 40


def test_mctsai_beats_the_masochist_by_hundreds():
    assert track(plan("mctsai", "masochist")).leads[-1] > 200


@pytest.mark.parametrize("player", ROSTER)
def test_a_seed_and_a_count_of_playouts_fix_a_round(player):
    first, again, other = (
        track(plan(player, "mctsai", playouts=30, round_frames=600, seed=seed)).leads for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_round_does_not_depend_on_those_before_it():
    match, later = Match(plan(round_frames=900)), Tracking(0)
    match.play_round(1, lambda _: 0.0)
    match.play_round(2, lambda _: 0.0, later.watch)
    assert later.leads == track(match.plan, number=2).leads


def test_a_knock_out_ends_the_round_with_hp_cut_off_at_0():
    result = Match(plan("mctsai", "masochist", start_hp=33, agent_side=1)).play_round(1, lambda _: 0.0)
    assert (result.knockout, result.winner, result.hp[P1]) == (True, P2, 0)
    assert result.frames < 3600


def with_p2(fight, **changes):
    return replace(fight, entrants=(fight.entrants[P1], replace(fight.entrants[P2], **changes)))


@pytest.mark.parametrize(("start_hp", "hps"), [(40, [40, 70]), (0, [0, 0])])
def test_a_corner_starts_with_its_own_hp_but_not_in_time_mode(start_hp, hps, tmp_path):
    uneven = with_p2(plan("random", "random", start_hp=start_hp), hp=70)
    Match(uneven, record=RecordingFolder(tmp_path).keep).play_round(1, lambda _: 0.0)
    header, lines = read_trace(path := tmp_path / "round-0001.jsonl.gz")
    assert header["start_hp"] == [each["hp"] for each in next(lines)["players"]] == hps
    assert header["end"] == ("ko" if start_hp else "time")
    assert check_trace(path, None) == (header["frames"], None)


def test_another_bar_needs_another_game_and_another_style_does_not():
    match = Match(usual := plan(start_hp=400))
    changes = [{"hp": 440}, {"hp": 400}, {"style": "ROOK"}]
    assert [match.change_plan(with_p2(usual, **each)) for each in changes] == [False, True, True]


def test_a_fighter_plays_in_the_style_that_it_is_given():
    usual = with_p2(plan("random", "natural", playouts=30, round_frames=600), character="NOVA")
    own, named, other = (track(with_p2(usual, style=style)).leads for style in (None, "nova", "VESPER"))
    assert own == named != other
    with pytest.raises(SettingsError, match="no character NOBODY"):
        prepare(with_p2(usual, style="NOBODY"), has_keyboard=False)


def test_the_effort_is_the_agents_alone():
    match = Match(
        one_steered(
            agent=Entrant("gbeai", budget=Budget(playouts=7)), opponent=Entrant("mctsai"), round_frames=60
        )
    )
    match.play_round(1, lambda _: 0.0)
    assert match.effort.playouts == 7 * match.effort.decisions > 0
    assert match.effort.frames == 60 * match.effort.playouts


def test_a_person_acts_without_delay():
    actions = []
    match = Match(plan("random", "human", round_frames=3), keyboard=lambda: Key.A.value)
    match.play_round(1, lambda _: 0.0, lambda tick, f: actions.append(tick.shown.p2.action))
    assert actions[1] == Action.STAND_A


@pytest.mark.parametrize(
    ("opponent", "fix"),
    [("mcts", "Did you mean mctsai"), ("jar:TOVOR", "--game-dir"), ("human", "control page")],
)
def test_an_impossible_opponent_is_refused_with_the_way_out(opponent, fix):
    with pytest.raises(SettingsError, match=fix):
        Match(plan(opponent=opponent))


def test_error_is_the_mean_distance_from_the_target_and_late_lead_the_last_20_seconds():
    tracking = Tracking(0)
    tracking.leads, tracking.targets = [0] * 2400 + [90] * 1200, [120] * 3600
    assert (tracking.error, tracking.late_lead) == (90, 90)
