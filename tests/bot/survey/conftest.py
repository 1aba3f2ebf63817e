from pathlib import Path

import pytest

from agents.lab.design import EVEN
from bot.survey.answers import open_answers
from bot.survey.pairs import make_pairs
from tests.agents.lab.made_up import study_in


@pytest.fixture(scope="package")
def study(tmp_path_factory):
    return study_in(tmp_path_factory.mktemp("study"), schedules=(EVEN,), rounds=5).folder


@pytest.fixture(scope="package")
def pairs(study):
    return make_pairs([study])


@pytest.fixture
def answers(pairs, home):
    with open_answers(Path("survey.jsonl"), pairs) as opened:
        yield opened
