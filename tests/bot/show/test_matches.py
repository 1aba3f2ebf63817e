"""From the lobby to the champion, and what moderators can do on the way."""

import pytest

from bot.fight.messages import BreakOff, FramePlayed, Roster
from bot.settings.show import ShowSettings
from bot.show.commands import HoldKeys
from bot.show.show import Show
from common.errors import SettingsError
from common.model import RoundResult
from tests.bot.show.shows import (
    P1_WINS,
    P2_WINS,
    begin,
    chat,
    choose,
    command,
    config_of,
    heard_by,
    order,
    play,
    state,
)


def prepared(kind="live", **settings):
    show = Show(config_of(kind, **settings))
    show.rounds.note_prepared(Roster(("natural", "showman", "human")))
    return show


def stages_until_a_fight(show, seconds=100):
    """Each stage, with how many seconds it lasted."""
    stages = {}
    while show.stages.current not in ("fight", "over") and sum(stages.values()) < seconds:
        stages[show.stages.current] = stages.get(show.stages.current, 0) + 1
        show.advance(show.time + 1)
    return stages


def names(show):
    return [corner.name for corner in show.board.corners]


def test_a_match_runs_from_the_lobby_to_the_champion_and_starts_again():
    show = prepared()
    assert (state(show)["stage"]["countdown"], stages_until_a_fight(show)) == (5, {"lobby": 5})
    for result in (P1_WINS, RoundResult((5, 5), 5940, False), P2_WINS):
        play(show, result)
        assert (state(show)["stage"]["countdown"], stages_until_a_fight(show)) == (8, {"result": 8})
    play(show)
    now = state(show)
    assert (now["match"]["wins"], now["match"]["is_over"]) == ({"agent": 2, "opponent": 1}, True)
    assert now["stage"]["countdown"] is None
    assert stages_until_a_fight(show) == {"result": 8, "champion": 8, "lobby": 8}
    assert (state(show)["match"]["wins"], show.board.contest.score.agent) == ({"agent": 0, "opponent": 0}, 2)


@pytest.mark.parametrize(("pause", "seconds"), [(0, 4), (6, 6), (600, 8)])
def test_the_last_result_is_shown_before_the_show_ends_whatever_is_ordered(pause, seconds):
    show = prepared(rounds=1, first_to=1, break_seconds=pause)
    play(show)
    for words in ("hold", "newscore"):
        order(show, words)
    assert stages_until_a_fight(show) == {"result": seconds, "champion": seconds}
    assert (show.stages.current, state(show)["verdict"]["winner"]) == ("over", "agent")


@pytest.mark.parametrize("count", [4, 8])
def test_a_tournament_plays_every_match_crowns_a_champion_and_starts_again_with_other_pairs(count):
    show = prepared(entrants=str(count), first_to=1)
    pairs = [[corner.name for corner in play(show, P2_WINS).corners] for _ in range(count - 1)]
    bracket = state(show)["match"]["bracket"]
    assert [match["names"] for match in bracket] == pairs
    assert len({name for pair in pairs[: count // 2] for name in pair}) == count
    assert [name for pair in pairs[count // 2 :] for name in pair] == [second for _, second in pairs[:-1]]
    stages_until_a_fight(show)
    assert (names(show), state(show)["match"]["number"]) == (["Rook", "Vesper"], 1)


def test_an_entrant_is_any_player_character_or_ghost_and_a_person_always_has_the_opponents_corner():
    show = prepared(entrants="Ana=human, ghost:bo-b; Zed=Showman@ZEN, @LUD,", first_to=1)
    fights = [
        [(each.player, each.character) for each in fight.entrants]
        for fight in show.options.fights_to_prepare()
    ]
    assert fights == [[("ghost:bo-b", None), ("showman", "ZEN")], [("natural", "LUD"), ("human", "KESTREL")]]
    plans = [play(show, P2_WINS) for _ in range(3)]
    assert [(corner.name, corner.steering, corner.team) for corner in plans[-1].corners] == [
        ("Zed", 1, "jeer"),
        ("Ana", 0, "cheer"),
    ]


def test_a_bare_word_is_an_entrants_name_unless_it_looks_like_a_player():
    entrants = prepared(entrants="Ana,Big Bob,natral,mctsai").options.lineup.fighters
    assert [(each.name, each.player) for each in entrants] == [
        ("Ana", "natural"),
        ("Big Bob", "natural"),
        ("Vesper", "natral"),
        ("Jinx", "mctsai"),
    ]
    assert not state(prepared(entrants="mctsai,eai,Cy,Di"))["voting"]["is_followed"]


def test_entrants_that_cannot_make_a_bracket_are_refused():
    with pytest.raises(ValueError, match="4 or 8"):
        ShowSettings(entrants="natural,showman,random")
    with pytest.raises(SettingsError, match="one person"):
        config_of(entrants="human,human,natural,natural")


def test_namesakes_are_told_apart():
    assert names(prepared(agent="ghost:ana")) == ["Ana's ghost", "Ana's ghost 2"]


@pytest.mark.parametrize(
    ("kind", "settings", "is_tournament"),
    [("rehearsal", {"seed": 1}, True), ("rehearsal", {"rounds": 3}, False), ("live", {}, False)],
)
def test_only_a_demo_that_names_no_players_or_rounds_is_a_tournament_unasked(kind, settings, is_tournament):
    assert (prepared(kind, **settings).board.contest.name == "tournament") == is_tournament


def test_wait_holds_the_lobby_until_a_moderator_starts_and_its_votes_count_for_round_1():
    show = prepared(wait=True)
    chat(show, ann="!cheer", bo="!fight start")
    assert (stages_until_a_fight(show), show.health["game"].state) == ({"lobby": 100}, "ok")
    order(show, "start")
    assert (stages_until_a_fight(show), show.f()) == ({"lobby": 5}, -1 / 3)


def test_a_hold_lets_the_round_end_and_keeps_the_match():
    begin(show := prepared())
    command(show, "hold")
    show.rounds.end_round(P1_WINS)
    assert stages_until_a_fight(show) == {"result": 8, "lobby": 92}
    command(show, "start")
    assert (stages_until_a_fight(show), state(show)["match"]["wins"]["agent"]) == ({"lobby": 5}, 1)


def test_a_skipped_round_has_no_result_and_a_skipped_card_ends_at_once():
    broken = heard_by(show := prepared(), BreakOff)
    begin(show)
    chat(show, ann="!cheer")
    order(show, "skip")
    assert len(broken) == 1
    show.rounds.drop_round()
    now = state(show)
    assert (now["stage"]["name"], now["round"]["number"], now["cheers"], show.rounds.played) == (
        "lobby",
        2,
        0,
        [],
    )
    play(show)
    command(show, "skip")
    assert (show.stages.current, len(broken)) == ("fight", 1)


def test_a_new_score_keeps_a_round_in_play_unless_its_fighters_are_not_the_first_to_meet():
    broken = heard_by(show := prepared(tournament=True), BreakOff)
    play(show)
    begin(show)
    order(show, "newscore")
    assert (state(show)["match"]["wins"]["agent"], show.board.contest.score.agent, broken) == (0, 0, [])
    show.rounds.end_round(P1_WINS)
    play(show)
    begin(show)
    assert names(show) == ["Vesper", "Jinx"]
    order(show, "newscore")
    assert len(broken) == 1
    show.rounds.drop_round()
    assert (names(show), state(show)["match"]["number"]) == (["Nova", "Rook"], 1)


def test_new_fighters_inherit_neither_wins_nor_votes_and_viewers_are_told():
    play(show := prepared(), P2_WINS)
    chat(show, ann="!jeer")
    choose(show, opponent="human")
    assert (state(show)["cast"]["opponent_name"], state(show)["stage"]["new_fighters"]) == ("Rook", True)
    show.advance(8)
    now = state(show)
    assert (now["cast"]["opponent_name"], now["stage"]["name"]) == ("Streamer", "lobby")
    assert (now["jeers"], now["match"]["wins"]["opponent"], now["score"]["opponent"]) == (0, 0, 0)


@pytest.mark.parametrize(("last_move", "hold"), [(None, "away"), (100, "away"), (3000, None)])
def test_a_person_who_has_walked_away_holds_the_show_until_they_press_a_key(last_move, hold):
    begin(show := prepared(opponent="human"))
    for frame in (100, 3000, 3600):
        show.rounds.follow(FramePlayed(frame, (400, 9), 0, None, person_moves=frame == last_move))
    show.rounds.end_round(P1_WINS)
    stages_until_a_fight(show)
    assert state(show)["stage"]["hold"] == hold
    show.apply(HoldKeys(show.time, "A"))
    stages_until_a_fight(show)
    assert show.stages.current == "fight"


def test_the_show_does_not_wait_for_a_person_who_has_handed_over():
    play(show := prepared(opponent="human"))
    stages_until_a_fight(show)
    choose(show, opponent="natural")
    assert (stages_until_a_fight(show), show.rounds.next_round().fight.is_duel) == ({"lobby": 8}, True)


def test_a_tournament_waits_for_an_absent_person_at_their_next_match_and_not_before():
    show, holds = prepared(tournament=True, opponent="human", first_to=1), []
    for _ in range(4):
        play(show)
        stages_until_a_fight(show)
        holds.append(state(show)["stage"]["hold"])
    assert holds == [None, None, None, "away"]


def test_off_air_the_round_is_broken_off_and_played_again_later_with_its_votes():
    broken = heard_by(show := prepared(), BreakOff)
    begin(show)
    chat(show, ann="!cheer")
    for _ in range(2):
        show.note_on_air(False)
    assert len(broken) == 1
    show.rounds.drop_round()
    order(show, "start")
    assert (stages_until_a_fight(show), state(show)["stage"]["hold"]) == ({"lobby": 100}, "off_air")
    show.note_on_air(True)
    assert (stages_until_a_fight(show), show.rounds.next_round().number, show.f()) == (
        {"lobby": 5},
        1,
        -1 / 3,
    )


@pytest.mark.parametrize(
    ("settings", "opponent", "steering", "has_hype"),
    [
        ({}, "natural", -1, True),
        ({"no_hype": True}, "natural", -1, False),
        ({"agent": "gbeai"}, "gbeai", -1, False),
        ({"agent": "random"}, "mctsai", 0, False),
        ({"opponent": "mctsai"}, "mctsai", 0, False),
        ({"opponent": "showman", "duel": True}, "showman", -1, True),
        ({"opponent": "human"}, "human", 0, True),
        ({"opponent": "human", "game_dir": "game"}, "human", 0, False),
        ({"opponent": "jar:TOVOR", "game_dir": "game"}, "jar:TOVOR", 0, False),
    ],
)
def test_a_show_is_a_duel_unless_an_opponent_is_named_and_has_hype_if_both_can_use_it(
    settings, opponent, steering, has_hype
):
    plan = prepared(**settings).rounds.next_round()
    assert (plan.corners[1].player, plan.fight.steering[1], plan.has_hype) == (opponent, steering, has_hype)


def test_a_duel_with_someone_who_cannot_be_steered_is_refused():
    with pytest.raises(SettingsError, match="human does not follow the votes"):
        config_of(duel=True, opponent="human")
