from math import sqrt
from pathlib import Path

import pytest

from agents.lab.action_logs import read_action_logs
from agents.lab.similarity import Direct, Indirect, compare
from common.errors import SettingsError
from tests.agents.lab.made_up import write_recording


def likeness_of(*rounds, **options):
    """Each round is P1's frames, P2's, and a header."""
    paths = [
        write_recording(Path(f"{n}.jsonl"), p1, p2, **header) for n, (p1, p2, header) in enumerate(rounds)
    ]
    return compare(read_action_logs(paths), **options)


def between(p1, p2, **header):
    return {"players": [p1, p2], **header}


def test_similarity_is_the_cosine_of_trigram_frequencies():
    # P1's acts are ABABAC: ABA twice, BAB, BAC. P2's are ABACA: ABA, BAC, ACA.
    comparison = likeness_of(("AABABBAC", "ABBBACCA", between("ann", "bob")))
    cosine = (2 * 1 + 1 * 1) / (sqrt(4 + 1 + 1) * sqrt(3))
    assert comparison.players == ["ann", "bob"]
    assert comparison.trigrams == [4, 3]
    assert comparison.similarity == [pytest.approx([1, cosine]), pytest.approx([cosine, 1])]


def test_one_action_in_another_state_is_another_act():
    comparison = likeness_of(("AaAa", "ABAB", {}))
    assert comparison.trigrams == [2, 2]
    assert comparison.similarity[0][1] == 0


def test_a_players_rounds_are_pooled_but_no_trigram_spans_two():
    comparison = likeness_of(("ABCC", "BCDD", between("ann", "bob")), ("XYZZ", "DEFF", between("bob", "ann")))
    assert (comparison.rounds, comparison.trigrams) == ([2, 2], [2, 2])
    assert comparison.similarity[0][1] == 0  # across the rounds, ann would have bob's BCD


def test_the_sides_of_a_file_without_names_are_players_of_their_own():
    comparison = likeness_of(("ABC", "XYZ", {}), ("XYZ", "ABC", {}))
    assert comparison.players == ["0.jsonl P1", "0.jsonl P2", "1.jsonl P1", "1.jsonl P2"]
    assert comparison.similarity[0] == [1, 0, 0, 1]


def test_two_sides_under_one_name_are_kept_apart():
    assert likeness_of(("ABC", "XYZ", between("human", "human"))).players == ["human P1", "human P2"]


def test_self_similarity_sets_the_first_half_of_the_trigrams_against_the_second():
    # P1: ABA BAB, then ABA BAC. P2: ABC BCD, then CDE DEF.
    assert likeness_of(("ABABAC", "ABCDEF", {})).self_similarity == pytest.approx([0.5, 0])


def test_a_player_who_never_acts_is_like_nobody():
    assert likeness_of(("AAA", "ABC", {})).similarity == [[0, 0], [0, 1]]


def test_direct_links_stay_within_a_match_and_indirect_ones_cross_matches():
    comparison = likeness_of(("ABC", "ABC", between("ann", "bob")), ("XYZ", "ABC", between("ann", "cy")))
    assert comparison.direct == [Direct(("ann", "bob"), 1), Direct(("ann", "cy"), 0)]
    assert comparison.indirect == [
        Indirect(("ann", "ann"), links=1, low=0, high=0),
        Indirect(("ann", "bob"), links=1, low=0, high=0),
        Indirect(("ann", "cy"), links=1, low=1, high=1),
        Indirect(("bob", "cy"), links=1, low=1, high=1),
    ]


def test_habits_are_the_sequences_that_one_makes_more_than_the_other():
    ann, bob = likeness_of(("ABCD", "ABCe", between("ann", "bob"))).habits
    assert (ann.player, ann.sequence, ann.frequency, ann.other_frequency) == (
        "ann",
        ["STAND/B", "STAND/C", "STAND/D"],
        0.5,
        0,
    )
    assert (bob.player, bob.sequence[-1]) == ("bob", "AIR/E")


def test_a_split_counts_a_player_once_for_each_f_or_opponent():
    rounds = [
        ("ABC", "XYZ", between(rival, "ann", agent_side=2, f=f)) for rival, f in (("bob", -1.0), ("cy", 1.0))
    ]
    assert likeness_of(*rounds, split="f").players == ["bob", "ann F=-1", "cy", "ann F=1"]
    assert likeness_of(*rounds, split="opponent").players == [
        "bob vs ann",
        "ann vs bob",
        "cy vs ann",
        "ann vs cy",
    ]


def test_an_unknown_pair_is_refused_with_the_names_to_choose_from():
    with pytest.raises(SettingsError, match="'ann', 'bob'"):
        likeness_of(("ABC", "XYZ", between("ann", "bob")), pair=["ann", "eve"])
