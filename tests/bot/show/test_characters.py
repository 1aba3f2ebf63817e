"""Which character each fighter has, and which stage."""

import pytest

from bot.fight.messages import Roster
from bot.show.show import Show
from common.errors import UserError
from tests.bot.show.shows import P2_WINS, begin, command, config_of, order, play, state


def fighters_of(plan):
    return [
        (corner.name, entrant.character)
        for corner, entrant in zip(plan.corners, plan.fight.entrants, strict=True)
    ]


def with_choices(**settings):
    show = Show(config_of(**settings))
    show.note_prepared(Roster(("natural",), ("NOVA", "ROOK", "VESPER", "JINX", "KESTREL")))
    return show


@pytest.mark.parametrize(
    ("settings", "fighters"),
    [
        ({}, [("Nova", "NOVA"), ("Rook", "ROOK")]),
        ({"side": 2}, [("Rook", "ROOK"), ("Nova", "NOVA")]),
        ({"agent_name": "jinx", "opponent_name": "Bo"}, [("jinx", "JINX"), ("Bo", "ROOK")]),
        ({"character": "VESPER", "opponent_character": "JINX"}, [("Vesper", "VESPER"), ("Jinx", "JINX")]),
        ({"character": "KESTREL"}, [("Nova", "KESTREL"), ("Rook", "KESTREL")]),
        ({"opponent": "human"}, [("Nova", "NOVA"), ("Streamer", "KESTREL")]),
    ],
)
def test_a_name_brings_its_character_and_a_character_its_name(settings, fighters):
    assert fighters_of(begin(Show(config_of(**settings)))) == fighters


def test_a_mirror_match_has_two_names_to_vote_for():
    (one, first), (other, second) = fighters_of(begin(Show(config_of(character="JINX"))))
    assert (first, second, one) == ("JINX", "JINX", "Jinx")
    assert other != one


def test_in_a_tournament_each_of_the_four_keeps_its_character_in_either_corner():
    show = Show(config_of(tournament=True, first_to=1))
    seen = {fighter for _ in range(3) for fighter in fighters_of(play(show, P2_WINS))}
    assert seen == {(name, name.upper()) for name in ("Nova", "Rook", "Vesper", "Jinx")}


def test_a_character_that_is_chosen_plays_the_next_round_and_an_unknown_one_is_refused():
    show = with_choices()
    command(show, "choose_character", role="opponent", character="JINX")
    with pytest.raises(UserError, match="Choose one of NOVA, ROOK"):
        command(show, "choose_character", role="agent", character="ZEN")
    assert state(show)["cast"]["opponent_character"] == "JINX"
    assert fighters_of(show.next_round()) == [("Nova", "NOVA"), ("Jinx", "JINX")]


def test_the_stage_changes_between_matches_and_never_within_one():
    show, earlier = Show(config_of()), []
    for _ in range(5):
        play(show)
        earlier.append(state(show)["match"]["earlier"])
    assert earlier == [0, 0, 1, 1, 2]
    order(show, "skip")
    begin(show)
    assert state(show)["match"]["earlier"] == 2
