from dataclasses import replace

import pytest

from bot.fight.messages import FramePlayed
from bot.show.challenger import Challenger, Showing
from bot.show.scoreboard import Ultimate
from bot.show.show import Show
from common.errors import SettingsError
from common.model import P1, RoundResult, UltimateOutcome
from tests.bot.show.shows import begin, chat, choose, config_of, state

CHEERS, JEERS = (dict.fromkeys("abc", word) for word in ("!cheer", "!jeer"))


def own_show(kind="live", known=None, **settings):
    config = config_of(kind, **{"show": "yourself", "person_name": "Ana"} | settings)
    return Show(replace(config, challengers=known or {}))


def fight(show, lead, *, moves=True, during=lambda: None, **votes):
    """A round that the person wins by `lead`. Returns the difficulty that it was played at."""
    plan = begin(show)
    chat(show, **votes)
    show.advance(show.time + 40)
    during()
    hp = (max(-lead, 0), max(lead, 0))[:: -1 if plan.fight.agent_side else 1]
    show.rounds.follow(FramePlayed(2400, hp, 0, None, moves))
    show.rounds.end_round(RoundResult(hp, 2400, knockout=True))
    return plan.fight.difficulty


def person_of(show):
    return show.rounds.challengers.among(show.board.corners)


@pytest.mark.parametrize("side", [1, 2])
def test_a_win_makes_the_next_round_harder_and_a_loss_easier(side):
    show = own_show(side=side)
    first, after_win, after_loss = (fight(show, lead) for lead in (100, -200, 0))
    assert after_loss < first == 3 < after_win
    assert state(show)["lasting_score"] == {"wins": 1, "losses": 1}  # a draw counts for nobody


@pytest.mark.parametrize(("votes", "lead"), [(CHEERS, 133), (JEERS, -133)])
def test_a_result_that_chat_asked_for_leaves_the_level_where_it_is(votes, lead):
    fight(show := own_show(), lead, **votes)
    assert person_of(show).level == pytest.approx(5, abs=0.1)


def test_an_ultimate_is_not_held_against_the_person():
    def land_ultimate():
        chat(show, a="!jeer")
        show.board.ultimates.append(Ultimate(P1, next(iter(show.crowd.round_votes))))
        show.board.end_ultimate(show.time, UltimateOutcome(P1, 120, landed=True))

    fight(show := own_show(), -100, during=land_ultimate)
    assert person_of(show).level > 5


@pytest.mark.parametrize(("dealt", "taken", "level"), [(400, 0, 7), (0, 400, -9), (0, 0, 5)])
def test_the_level_has_ends_and_leaves_the_jeers_room_at_the_top(dealt, taken, level):
    person = Challenger()
    for _ in range(30):
        person = person.learning(Showing(person.level, dealt, taken))
    assert person.level == level


@pytest.mark.parametrize(
    ("kind", "settings", "learned", "wins"),
    [
        ("live", {}, 1, 1),
        ("rehearsal", {}, 1, 0),
        ("replay", {}, 0, 0),
        ("live", {"difficulty": 2}, 0, 1),
        ("live", {"steer": "lead"}, 0, 1),
    ],
)
def test_only_auto_learns_only_a_live_show_scores_and_a_replay_does_neither(kind, settings, learned, wins):
    fight(show := own_show(kind, **settings), 100)
    assert (person_of(show).rounds, person_of(show).wins) == (learned, wins)
    assert bool(show.rounds.challengers.unsaved) == bool(learned or wins)


def test_a_round_that_the_person_walked_away_from_does_not_count():
    fight(show := own_show(), -400, moves=False)
    assert person_of(show) == Challenger()


def test_a_level_goes_by_the_persons_name_and_a_number_overrules_it():
    show = own_show(known={"ana": Challenger(level=2, wins=12, losses=9)})
    assert (show.board.fight.difficulty, state(show)["skill"], state(show)["target_lead"]) == (0, 2, None)
    assert state(show)["lasting_score"] == {"wins": 12, "losses": 9}
    choose(show, difficulty=4)
    assert show.board.fight.difficulty == 4
    choose(show, difficulty="", person_name="Guest")
    assert (show.board.fight.difficulty, state(show)["lasting_score"]) == (3, {"wins": 0, "losses": 0})
    choose(show, show="duel")
    assert (show.board.fight.difficulty, state(show)["lasting_score"]) == (None, None)


def test_without_the_kind_of_show_the_difficulty_is_3_and_stays_so():
    show = Show(config_of(opponent="human", steer="skill"))
    assert [fight(show, 300) for _ in range(2)] == [3, 3]


@pytest.mark.parametrize("text", ["0", "6", "2.5", "nan", "easy"])
def test_a_wrong_difficulty_is_told_the_right_ones(text):
    with pytest.raises(SettingsError, match="auto, or a whole number from 1 to 5"):
        own_show(difficulty=text)
