import json
from dataclasses import replace
from pathlib import Path

import pytest

from bot.survey.answers import FORMAT, Answer, open_answers, read_answers
from bot.survey.pairs import make_pairs
from bot.survey.results import tally
from common.errors import SettingsError, UserError
from tests.stored import FORMATS

FILE = Path("survey.jsonl")
ANN = Answer("ann", "best", chosen=1, shown_first=0, via="page", reason="it\u2028waits")


def test_an_answer_is_on_disk_at_once_and_the_first_stands(answers):
    answers.add(ANN)
    answers.add(replace(ANN, chosen=0))
    assert list(read_answers(FILE).given.values()) == [ANN]


def test_a_line_cut_by_a_crash_spoils_no_later_answer(answers):
    with FILE.open("a", encoding="utf-8") as file:
        file.write('{"person": "bo')
    answers.add(ANN)
    assert list(read_answers(FILE).given.values()) == [ANN]


def test_a_survey_goes_on_only_with_the_same_rounds(study, pairs):
    with open_answers(FILE, pairs) as answers:
        answers.add(ANN)
    swapped = replace(make_pairs([study], pairs.sides[::-1]), sides=pairs.sides)
    with pytest.raises(SettingsError, match="other rounds"), open_answers(FILE, swapped):
        pass
    with open_answers(FILE, pairs) as answers:
        assert list(answers.given.values()) == [ANN]


def test_a_survey_that_was_stored_with_repeated_pairs_goes_on(pairs):
    best = pairs.scenes["best"]
    header = {
        "format": FORMAT,
        "sides": pairs.sides,
        "salt": "",
        "pairs": dict.fromkeys(pairs.scenes, pairs.digests["best"]),
    }
    FILE.write_text(json.dumps(header), encoding="utf-8")
    with open_answers(
        FILE, replace(pairs, scenes={"best": best}, digests={"best": pairs.digests["best"]})
    ) as answers:
        answers.add(ANN)
    assert list(read_answers(FILE).given.values()) == [ANN]


def test_one_person_who_answers_three_times_is_no_surer_than_one_answer(answers):
    for pair in answers.header.pairs:
        answers.add(replace(ANN, pair=pair))
    result = tally(answers)
    assert (result.total.chosen, result.total.interval) == ((0, 3), result.pairs[0].interval)


def test_two_surveys_cannot_share_a_file(pairs, answers):
    with pytest.raises(UserError, match="Another survey"), open_answers(FILE, pairs):
        pass


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": "crowdfight-survey/2"}', "newer"), ("notes", "not a survey")]
)
def test_another_file_is_refused_and_left_alone(pairs, text, cause):
    FILE.write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause), open_answers(FILE, pairs):
        pass
    assert FILE.read_text(encoding="utf-8") == text


def test_the_result_of_a_made_up_survey_in_the_first_format(crowdfight):
    fixture = FORMATS / "survey-1.jsonl"
    result = json.loads(crowdfight("survey", "--result", "--answers", fixture, "--json").out)
    assert result["people"] == 2
    assert [pair["chosen"] for pair in result["pairs"]] == [[2, 0], [0, 1], [0, 0]]
    assert result["pairs"][0]["interval"] == pytest.approx([0.025**0.5, 1])
    assert result["total"]["chosen"] == [2, 1]
    printed = crowdfight("survey", "--result", "--answers", fixture).out
    assert "16% to 100%" in printed
    assert r"made up \x1b[2J" in printed
