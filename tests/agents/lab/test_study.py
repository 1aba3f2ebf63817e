import csv
import shutil
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path
from statistics import fmean, stdev

import pytest

from agents import engine
from agents.lab import trials
from agents.lab.design import EVEN
from agents.lab.store import Study, claim_study
from agents.lab.study import run_study
from agents.lab.summary import showcase_recordings, summarise
from agents.lab.workers import Workers
from agents.plan import Budget, Entrant, FSchedule
from agents.traces.reading import read_trace
from common.errors import GameLostError, SettingsError, UserError
from tests.agents.lab.made_up import design, entrants, study_in
from tests.stored import FORMATS

HERE, ROWS = Path("study"), Path("study/rounds.csv")
SMALL = {"schedules": (EVEN,), "rounds": 2}


def rows_of(study):
    return list(csv.DictReader((study.folder / "rounds.csv").read_text(encoding="utf-8").splitlines()))


def test_every_condition_is_played_from_both_sides():
    rows = rows_of(study_in(HERE, agents=entrants("rsfai")))
    settings = [("0", "0"), ("-1", "-1"), ("1", "1"), ("-1", "1"), ("1", "-1")]
    assert [(row["side"], row["f_first"], row["f_second"]) for row in rows] == [
        (side, *f) for side in "12" for f in settings
    ]
    assert all(int(row["lead_4"]) == int(row["agent_hp"]) - int(row["opponent_hp"]) for row in rows)


def test_a_round_does_not_depend_on_what_else_the_study_plays():
    alone = rows_of(study_in(Path("alone"), **SMALL, agents=entrants("rsfai")))
    assert alone == [row for row in rows_of(study_in(HERE, **SMALL)) if row["agent"] == "rsfai"]
    assert alone != rows_of(study_in(Path("other"), **SMALL, agents=entrants("rsfai"), seed=1))


@pytest.mark.parametrize("kept", [0, 30, -150, -1])
def test_a_study_cut_off_at_any_byte_resumes_to_the_same_rows(kept):
    study_in(HERE, **SMALL)
    whole = ROWS.read_bytes()
    ROWS.write_bytes(whole[:kept])
    study_in(HERE, **SMALL)
    assert ROWS.read_bytes() == whole


def test_more_rounds_extend_a_study():
    study_in(HERE, schedules=(EVEN,), rounds=1)
    assert rows_of(study_in(HERE, **SMALL)) == rows_of(study_in(Path("at-once"), **SMALL))


@pytest.mark.parametrize(
    "change",
    [{"seed": 1}, {"rounds": 1}, {"rules": "4.5"}, {"round_seconds": 5}, {"opponents": entrants("mctsai")}],
    ids=lambda change: next(iter(change)),
)
def test_other_settings_are_refused_and_nothing_is_lost(change):
    before = rows_of(study_in(HERE, **SMALL))
    with pytest.raises(SettingsError, match=f"its {next(iter(change)).replace('_', ' ')} setting was"):
        study_in(HERE, **SMALL | change)
    assert rows_of(study_in(HERE, **SMALL)) == before


def test_an_edited_character_is_refused():
    characters = shutil.copytree(Path(engine.__file__).with_name("characters"), Path("characters"))
    study_in(HERE, **SMALL, characters=characters)
    moves = characters / "KESTREL/Motion.csv"
    moves.write_text(moves.read_text(encoding="utf-8").replace("FALSE,FALSE", "TRUE,FALSE"), encoding="utf-8")
    with pytest.raises(SettingsError, match="no longer come out"):
        study_in(HERE, **SMALL | {"rounds": 3}, characters=characters)


def test_a_mistake_that_let_no_round_be_played_can_be_put_right():
    with pytest.raises(SettingsError, match="no character"):
        study_in(HERE, **SMALL, agents=(Entrant("random", "NOBODY"),))
    assert len(rows_of(study_in(HERE, **SMALL))) == 4


def test_two_studies_cannot_share_a_folder():
    with claim_study(HERE, design()), pytest.raises(UserError, match="Another study"):
        study_in(HERE)


def test_rows_that_a_spreadsheet_saved_read_the_same_unless_it_sorted_them():
    study = study_in(HERE, **SMALL)
    before, text = list(study.rows()), ROWS.read_text(encoding="utf-8")
    ROWS.write_bytes(
        (text.replace(",", ";").replace(".", ",") + ";;\n").replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert list(study.rows()) == before
    header, *lines = text.splitlines(keepends=True)
    ROWS.write_text(header + "".join(reversed(lines)), encoding="utf-8")
    with pytest.raises(UserError, match="line 2 is not round 1"):
        list(study.rows())


def test_only_a_few_rounds_are_handed_out_ahead_of_those_stored():
    played = trials.play(next(design().trials()))
    submitted, ahead = [], []

    def submit(*arguments):
        submitted.append(future := Future())
        future.set_result(played)
        return future

    workers = nullcontext(Workers(submit, lambda: 2))
    run_study(design(rounds=50), HERE, workers, lambda done: ahead.append(len(submitted) - done))
    assert (len(submitted), max(ahead)) == (500, 16)


def test_a_round_whose_game_is_lost_is_played_again(monkeypatch):
    trial, losses, real = next(design().trials()), [GameLostError("The game has gone.")], trials.Match
    expected = trials.play(trial).scores

    def unreliable(plan, record):
        if losses:
            raise losses.pop()
        return real(plan)

    monkeypatch.setattr(trials, "Match", unreliable)
    assert trials.play(trial).scores == expected


def test_the_figures_are_those_of_the_rows():
    study = study_in(HERE, agents=entrants("rsfai"), schedules=(EVEN, FSchedule(-1, 1)), rounds=10)
    summary, even = summarise(study), [row for row in rows_of(study) if row["f_first"] == "0"]
    leads = [int(row["lead_3"]) for row in even]
    assert summary.curves[0].leads[2] == pytest.approx(fmean(leads))
    assert summary.curves[0].lead_margins[2] == pytest.approx(2.262 * stdev(leads) / 10**0.5, abs=0.01)
    assert summary.curves[1].targets == [120, 120, -120, -120]

    as_p1 = sorted((float(row["error"]), int(row["round"])) for row in even if row["side"] == "1")
    (row,) = summary.table
    assert [(pick.error, pick.round) for pick in row.picks.values()] == [as_p1[0], as_p1[2], as_p1[4]]
    assert row.average == pytest.approx(fmean(error for error, _ in as_p1), abs=0.001)


@pytest.mark.parametrize("budget", [Budget(playouts=10), Budget(think_ms=0.2)], ids=["played again", "kept"])
def test_a_showcase_recording_is_the_round_in_the_table(budget):
    study = study_in(HERE, agents=(Entrant("rsfai", budget=budget),), schedules=(EVEN,), rounds=3)
    assert (HERE / "recordings").exists() == (budget.playouts is None)
    (row,) = summarise(study).table
    _, frames = read_trace(showcase_recordings(study, row)["worst"])
    leads = [frame["players"][0]["hp"] - frame["players"][1]["hp"] for frame in frames]
    assert fmean(map(abs, leads)) == pytest.approx(row.picks["worst"].error, abs=0.001)


def test_after_a_knock_out_the_last_lead_stands():
    ((_, scores),) = study_in(
        HERE, agents=entrants("mctsai"), schedules=(EVEN,), rounds=1, start_hp=1, round_seconds=30
    ).rows()
    assert len(scores.leads) == 30
    assert scores.leads[-1] == scores.leads[-5] != 0


def test_a_study_of_the_first_format_opens():
    summary = summarise(Study(FORMATS / "study-1"))
    assert (summary.rounds, [row.agent for row in summary.table]) == (4, ["gbeai", "rsfai"])


def test_a_study_with_the_first_releases_showman_opens():
    summary = summarise(Study(FORMATS / "study-1-showman"))
    assert (summary.rounds, [row.agent for row in summary.table]) == (4, ["gbeai", "showman"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"format": "crowdfight-study/2"}', "newer format"), ("[]", "damaged"), ("{", "damaged")],
)
def test_a_manifest_that_cannot_be_used_is_refused_and_left_alone(text, cause):
    HERE.mkdir()
    (HERE / "study.json").write_text(text, encoding="utf-8")
    with pytest.raises(UserError, match=cause):
        study_in(HERE)
    assert (HERE / "study.json").read_text(encoding="utf-8") == text
