import json
from functools import partial

import pytest

from bot.app.snapshots import snapshot_of
from bot.cli.status import status_line
from bot.crowd.messages import Removal
from bot.fight.messages import CrashError, WorkerLostError
from bot.show.announcer import announce
from bot.show.show import Show
from common.errors import GameLostError, SettingsError, UserError
from common.model import Health, Score
from overlays.snapshot import as_state
from tests.bot.show.shows import P1_WINS, begin, chat, choose, command, config_of, play, state


@pytest.fixture
def show():
    return Show(config_of())


def test_the_break_names_the_winner_the_tally_and_the_backers(show):
    begin(show)
    chat(show, ann="!cheer", bo="!jeer", cy="!cheer", troll="!cheer")
    show.hear("twitch", Removal(viewer="troll"))
    show.advance(60)
    show.rounds.end_round(P1_WINS)
    now = state(show)
    assert (now["round"]["phase"], now["lead"], show.board.contest.score) == (
        "break",
        40,
        Score(agent=1, cheers=1),
    )
    assert [now["verdict"][key] for key in ("cheers", "jeers", "backers")] == [2, 1, ("Cy", "Ann")]


def test_with_the_agent_as_p2_the_state_still_goes_by_role():
    show = Show(config_of(side=2))
    plan = play(show)
    assert [(each.name, each.steering, each.team) for each in plan.corners] == [
        ("Rook", -1, "jeer"),
        ("Nova", 1, "cheer"),
    ]
    now = state(show)
    assert (now["lead"], now["cast"]["agent_side"], show.board.contest.score) == (
        -40,
        2,
        Score(opponent=1, jeers=1),
    )
    assert [now["verdict"][key] for key in ("winner", "agent_hp", "opponent_hp")] == ["opponent", 0, 40]


@pytest.mark.parametrize(
    ("removal", "left"),
    [(Removal(viewer="ann"), ("Bo",)), (Removal(message_id="ann 0"), ("Bo",)), (Removal(), ())],
)
def test_a_backer_who_is_removed_during_the_break_is_gone_from_the_whole_state(show, removal, left):
    chat(show, ann="!cheer", bo="!cheer")
    play(show)
    show.hear("twitch", removal)
    assert state(show)["verdict"]["backers"] == left
    assert "Ann" not in json.dumps(state(show))


def test_with_a_window_in_seconds_votes_carry_over_into_the_next_round_but_not_into_its_tally():
    show = Show(config_of(window=30))
    chat(show, ann="!cheer")
    play(show)
    begin(show)
    assert (show.f(), state(show)["verdict"]) == (-1 / 3, None)
    show.rounds.end_round(P1_WINS)
    assert [played.voters["cheer"] for played in show.rounds.played] == [1, 0]


def test_against_a_person_a_cheer_helps_the_person(show):
    play(show)
    choose(show, opponent="human")
    begin(show)
    chat(show, ann="!cheer")
    cast = state(show)["cast"]
    assert (show.f(), cast["keyboard"], cast["opponent_name"]) == (1 / 3, True, "Streamer")
    choose(show, opponent="mctsai")
    show.rounds.end_round(P1_WINS)
    assert show.board.contest.score == Score(agent=1, jeers=1)
    begin(show)
    chat(show, bo="!cheer")
    assert show.f() == -1 / 3


def test_the_bot_explains_the_rules_and_announces_results_but_never_answers_a_vote(show):
    show.listeners.append(partial(announce, show))
    chat(show, ann="!cheer", bo="!fight")
    play(show)
    assert show.config.sources[0].said == [
        "You steer this fight: type !cheer to help Nova, or !jeer to help Rook. A vote lasts for the round. "
        "Vote again to charge their ultimate.",
        "Round 1: Nova wins by knock-out. 1 cheered and 0 jeered.",
    ]


def test_after_a_night_asleep_the_votes_have_run_out_and_the_history_is_short():
    show = Show(config_of(window=30))
    chat(show, ann="!cheer")
    show.advance(8 * 3600)
    assert (show.f(), len(state(show)["history"])) == (0, 300)


def test_the_status_line_has_each_health_the_last_messages_age_and_what_was_dropped(show):
    begin(show)
    chat(show, ann="!jeer")
    show.advance(7)
    show.config.sources[0].dropped = 1200
    show.note_health("chat", Health("ok"))
    show.note_health("journal", Health("lost"))
    show.rounds.fail_round(GameLostError("It closed."))
    assert status_line(snapshot_of(show)).plain == (
        "Chat ok, last message 7 s ago | Game lost | Journal lost | 1,200 messages dropped | "
        "0 cheer, 1 jeer | round 1, Nova 0 to Rook 0"
    )


def test_the_control_page_pauses_pins_and_resets(show):
    chat(show, ann="!cheer")
    orders = [
        ("pause", {}),
        ("pin", {"side": "jeer", "percent": 80}),
        ("resume", {}),
        ("reset", {}),
    ]
    assert [command(show, do, **fields) or show.f() for do, fields in orders] == [0, 0.8, -1 / 3, 0]


def test_only_a_rehearsal_takes_votes_from_the_page(show):
    with pytest.raises(UserError, match="Only a rehearsal"):
        command(show, "say", text="!jeer")
    command(rehearsal := Show(config_of("rehearsal")), "say", text="!jeer")
    assert rehearsal.f() == 1 / 3


def test_only_the_researchers_status_line_has_f_and_the_target():
    begin(show := Show(config_of(research=True)))
    chat(show, ann="!jeer")
    assert status_line(snapshot_of(show)).plain.endswith("1 jeer, F +0.33 | round 1, lead +0 for -40")


def test_a_round_that_failed_is_played_again_with_its_votes_and_another_seed(show):
    chat(show, ann="!cheer")
    first = begin(show)
    show.rounds.fail_round(WorkerLostError("It died."))
    assert (state(show)["round"]["phase"], show.health["game"]) == ("waiting", Health("lost", "It died."))
    again = play(show)
    assert (again.number, again.fight.seed != first.fight.seed) == (1, True)
    assert (show.health["game"].state, show.rounds.played[0].voters["cheer"]) == ("ok", 1)


@pytest.mark.parametrize(
    ("error", "has_frames", "tries"),
    [
        (CrashError("A bug."), True, 1),
        (SettingsError("No such player."), False, 1),
        (GameLostError("It closed."), False, 3),
        (WorkerLostError("It died."), True, 5),
    ],
)
def test_a_show_that_has_never_played_a_round_ends_with_the_cause(show, error, has_frames, tries):
    if has_frames:
        begin(show)
    for _ in range(tries - 1):
        show.rounds.fail_round(error)
    with pytest.raises(type(error), match=str(error)):
        show.rounds.fail_round(error)


def test_a_game_that_is_only_joined_is_waited_for():
    show = Show(config_of(connect="127.0.0.1:1"))
    assert {show.rounds.fail_round(GameLostError("Not running.")) for _ in range(50)} == {1}


@pytest.mark.parametrize(
    "error", [CrashError("A bug."), UserError("The Java AI died."), WorkerLostError("It died.")]
)
def test_after_a_round_no_failure_ends_the_show_and_the_pauses_grow_until_one_is_played(show, error):
    play(show)
    assert [begin(show) and show.rounds.fail_round(error) for _ in range(8)] == [0.5, 1, 2, 4, 8, 16, 30, 30]
    play(show)
    assert show.rounds.fail_round(error) == 0.5


def test_a_refused_opponent_gives_way_with_the_reason_and_can_be_tried_again(show):
    play(show)
    choose(show, opponent="human")
    show.rounds.next_round()
    assert show.rounds.fail_round(SettingsError("DISPLAY is not set.")) == 0
    reason = "That choice cannot fight, so the last one is back. DISPLAY is not set."
    assert (show.rounds.refusal, show.health["game"].state) == (reason, "ok")
    assert play(show).corners[1].player == "natural"
    assert [state(show)["cast"][key] for key in ("opponent", "refusal")] == ["natural", reason]
    choose(show, opponent="human")
    assert (play(show).corners[1].player, show.rounds.refusal) == ("human", "")


def test_a_program_that_stands_in_for_a_person_does_not_take_their_name():
    show = Show(config_of(opponent="human", opponent_name="Ana"))
    names = [choose(show, opponent=player) or play(show).corners[1].name for player in ("eai", "human")]
    assert names == ["Rook", "Ana"]


def test_votes_set_the_lead_again_while_the_person_who_chose_skill_is_away():
    show = Show(config_of(opponent="human", steer="skill"))
    aims = []
    for opponent in ("human", "mctsai", "human"):
        choose(show, opponent=opponent)
        play(show)
        show.advance(show.time + 2)
        state = as_state(snapshot_of(show))
        aims.append((state["skill"] is None, state["history"][-1]["target_lead"] is None))
    assert aims == [(False, True), (True, False), (False, True)]


def test_skill_is_steered_against_an_even_opponent_unless_another_is_named():
    assert config_of(steer="skill").options.lineup.pair[1].player == "rulebot-3"
