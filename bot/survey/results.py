"""Counting a survey's answers."""

import math
from dataclasses import dataclass

from agents.lab.intervals import binomial_interval
from bot.survey.answers import Answer, Answers
from bot.survey.pairs import asks_for_the_person


@dataclass(frozen=True)
class Count:
    pair: str
    chosen: tuple[int, int]  # how often each side was
    interval: tuple[float, float]  # of the first side's share: at 95%


@dataclass(frozen=True)
class Reason:
    pair: str
    chosen: str
    text: str


@dataclass(frozen=True)
class SurveyResult:
    sides: tuple[str, str]
    people: int
    pairs: list[Count]
    total: Count
    reasons: list[Reason]


def tally(answers: Answers) -> SurveyResult:
    sides, given = answers.header.sides, list(answers.given.values())
    return SurveyResult(
        sides=sides,
        people=len({answer.person for answer in given}),
        pairs=[_count(pair, [each for each in given if each.pair == pair]) for pair in answers.header.pairs],
        total=_count("all", given),
        reasons=[Reason(each.pair, sides[each.chosen], each.reason) for each in given if each.reason],
    )


def result_title(result: SurveyResult) -> str:
    return "Taken for the person" if asks_for_the_person(result.sides) else "More human-like"


def result_rows(result: SurveyResult) -> tuple[list[str], list[list[str]]]:
    """The columns and the rows of a table."""
    rows = [
        [
            count.pair,
            *map(str, count.chosen),
            f"{count.chosen[0] / sum(count.chosen):.0%}" if any(count.chosen) else "",
            " to ".join(f"{end:.0%}" for end in count.interval),
        ]
        for count in (*result.pairs, result.total)
    ]
    return ["Pair", *result.sides, f"{result.sides[0]}'s share", "Interval"], rows


def _count(pair: str, given: list[Answer]) -> Count:
    first = sum(answer.chosen == 0 for answer in given)
    # One person's answers hang together, so the interval is as wide as if each had given only one.
    people = len({answer.person for answer in given})
    in_favour = first * people / max(len(given), 1)
    lowest, highest = (
        binomial_interval(math.floor(in_favour), people)[0],
        binomial_interval(math.ceil(in_favour), people)[1],
    )
    return Count(pair, (first, len(given) - first), (lowest, highest))
