"""Settings that change while a show runs."""

import pytest

from bot.show.show import Show
from tests.bot.show.shows import P1_WINS, begin, chat, command, config_of, play, state


def test_words_names_and_lengths_wait_for_the_next_round_and_the_sound_does_not():
    show = Show(config_of())
    begin(show)
    show.reconfigure(config_of(cheer_words="!yay", agent_name="Bo", round_seconds=30, mute=True, gain=2))
    chat(show, ann="!cheer", cy="!yay")
    now = state(show)
    assert (now["cheers"], now["cast"]["agent_name"], now["voting"]["cheer_word"]) == (1, "Nova", "!cheer")
    assert (now["sound"]["muted"], now["voting"]["gain"]) == (True, 2)
    show.end_round(P1_WINS)
    plan = begin(show)
    chat(show, ann="!cheer", cy="!yay", di="!bo")
    assert (plan.corners[0].name, plan.fight.round_frames, state(show)["cheers"]) == ("Bo", 1800, 2)


def test_the_score_the_votes_and_the_nights_choices_outlast_a_change_of_something_else():
    show = Show(config_of())
    begin(show)
    command(show, "choose_opponent", player="eai")
    command(show, "tune", window=20, quorum=3, gain=1)
    play(show)
    chat(show, ann="!cheer")
    show.reconfigure(config_of(break_seconds=3, hp=100))
    assert begin(show).corners[1].player == "eai"
    now = state(show)
    assert (now["match"]["wins"]["agent"], now["cheers"], now["voting"]["window"]) == (1, 1, 20)


def test_another_kind_of_show_takes_over_in_the_lobby():
    show = Show(config_of(tournament=True))
    show.reconfigure(config_of(opponent="human", steer="skill"))
    now = state(show)
    assert (now["match"]["bracket"], now["cast"]["opponent"], now["voting"]["cheer_helps"]) == (
        None,
        "human",
        "opponent",
    )


@pytest.mark.parametrize("moment", ["fight", "result", "lobby"])
def test_fewer_rounds_than_were_played_end_the_show_with_no_further_round(moment):
    show = Show(config_of(rounds=5, first_to=9))
    play(show)
    if moment == "fight":
        begin(show)
    elif moment == "lobby":
        command(show, "hold_fight")
        show.advance(20)
    assert show.stages.current == moment
    show.reconfigure(config_of(rounds=1, first_to=9))
    if moment == "fight":
        command(show, "skip")
        show.drop_round()
    show.advance(show.time + 9)
    assert show.stages.current == "over"
