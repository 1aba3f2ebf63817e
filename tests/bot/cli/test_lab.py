import csv
import json
from pathlib import Path

import pytest

from tests.agents.lab.made_up import study_in, write_recording


def test_fingerprint_prints_players_and_similarity_with_p1_first(crowdfight):
    recording = write_recording(Path("round.jsonl"), "ABCD", "ABCE", players=["zed", "ann"])
    printed = json.loads(crowdfight("fingerprint", recording, "--json").out)
    assert printed["players"] == ["zed", "ann"]
    assert printed["similarity"] == [pytest.approx([1, 0.5]), pytest.approx([0.5, 1])]


def test_names_in_a_file_stay_text_in_the_terminal_and_the_graphs(crowdfight):
    write_recording(Path("1.jsonl"), "ABCD", "ABCE", players=["<script>", "\x1b[2J"])
    write_recording(Path("2.jsonl"), "ABCD", "ABCE", players=["<script>", "$x^$"])
    result = crowdfight("fingerprint", ".", "--html", "styles.html")
    page = Path("styles.html").read_text(encoding="utf-8")
    assert r"\x1b[2J" in result.out
    assert "<script>" not in page
    assert page.count("<svg") == 8  # the matrix, the direct graph, the indirect one and the tells


def test_a_studys_row_can_be_played_again_with_match(crowdfight):
    study_in(Path("study"))
    row = list(csv.DictReader(Path("study/rounds.csv").read_text(encoding="utf-8").splitlines()))[-1]
    words = (
        "--agent {agent} --opponent {opponent} --f={f_first}:{f_second} --side {side} --seed {seed}".format(
            **row
        )
    )
    result = crowdfight(
        "match", *words.split(), "--playouts", 10, "--round-seconds", 4, "--rounds", 1, "--json"
    )
    (played,) = json.loads(result.out)["rounds"]
    assert (played["agent_hp"], played["opponent_hp"]) == (int(row["agent_hp"]), int(row["opponent_hp"]))
    assert played["error"] == pytest.approx(float(row["error"]), abs=0.01)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("study --agents rsfia", "Did you mean rsfai"),
        ("study --agents rsfai --opponents jar:TOVOR", "--game-dir"),
        ("study --opponents human", "a person cannot"),
        ("study --schedules 0,2", "from -1 to 1"),
        ("study --round-seconds 1.5", "whole number"),
        ("fingerprint round.jsonl --html round.jsonl", ".html"),
        ("survey", "no study"),
    ],
)
def test_wrong_usage_is_explained_before_anything_is_written(crowdfight, words, cause):
    result = crowdfight(*words.split())
    assert (result.status, cause in result.err) == (2, True)
    assert not list(Path().iterdir())
