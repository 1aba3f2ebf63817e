"""Which character each fighter has, and which stage."""

import pytest

from bot.fight.messages import Roster
from bot.show.show import Show
from common.errors import UserError
from tests.agents.test_fighters import EMBER, with_look
from tests.bot.show.shows import P2_WINS, begin, choose, config_of, order, play, state


def fighters_of(plan):
    return [
        (corner.name, entrant.character)
        for corner, entrant in zip(plan.corners, plan.fight.entrants, strict=True)
    ]


def with_choices(**settings):
    show = Show(config_of(**settings))
    show.rounds.note_prepared(Roster(("natural",), ("NOVA", "ROOK", "VESPER", "JINX", "KESTREL")))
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


def test_a_character_that_is_chosen_plays_the_next_round():
    show = with_choices()
    choose(show, opponent_character="JINX")
    assert state(show)["cast"]["opponent_character"] == "JINX"
    assert fighters_of(show.rounds.next_round()) == [("Nova", "NOVA"), ("Jinx", "JINX")]


def test_the_stage_changes_between_matches_and_never_within_one():
    show, earlier = Show(config_of()), []
    for _ in range(5):
        play(show)
        earlier.append(state(show)["match"]["earlier"])
    assert earlier == [0, 0, 1, 1, 2]
    order(show, "skip")
    begin(show)
    assert state(show)["match"]["earlier"] == 2


@pytest.mark.parametrize(
    ("settings", "characters"),
    [
        ({"tournament": True, "opponent_character": "JINX"}, ["VESPER", "JINX", "NOVA", "ROOK"]),
        ({"entrants": "Nova, Rook, Jinx, Vesper"}, ["NOVA", "ROOK", "JINX", "VESPER"]),
        ({"entrants": "4", "character": "KESTREL"}, ["KESTREL"] * 4),
    ],
)
def test_a_fighter_that_is_given_does_not_take_over_the_tournament(settings, characters):
    show = Show(config_of(**{"character": "VESPER"} | settings))
    assert [each.character for each in show.options.lineup.fighters] == characters


def test_an_entrant_may_be_named_by_its_folder():
    with_look(EMBER.replace("Ember", "Fire Queen"))
    show = Show(config_of(characters="fighters", entrants="Ember, Nova, Rook, Jinx"))
    assert fighters_of(show.rounds.next_round())[0] == ("Ember", "EMBER")


@pytest.mark.parametrize("has_played", [False, True])
def test_a_character_whose_files_have_broken_gives_way_to_the_last(has_played):
    show = with_choices()
    if has_played:
        choose(show, character="VESPER")
        show.rounds.next_round()
        show.rounds.end_round(P2_WINS)
    choose(show, character="JINX")
    show.rounds.next_round()
    assert show.rounds.fail_round(UserError("Row 3 is broken.")) == 0
    assert (
        state(show)["cast"]["refusal"]
        == "That choice cannot fight, so the last one is back. Row 3 is broken."
    )
    assert fighters_of(show.rounds.next_round())[0][1] == ("VESPER" if has_played else "NOVA")


def test_a_ghost_that_is_chosen_keeps_its_own_character():
    choose(show := Show(config_of(character="VESPER")), agent="ghost:ana")
    assert show.options.lineup.pair[0].character is None
