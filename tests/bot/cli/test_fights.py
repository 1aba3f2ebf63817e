import gzip
import json

import pytest

from tests.stored import FORMATS

QUICK = ("--agent", "rsfai", "--playouts", 20, "--seed", 5, "--round-seconds", 5)


@pytest.fixture
def recording(crowdfight, tmp_path):
    crowdfight("match", *QUICK, "--rounds", 1, "--f", "-1:1", "--side", 2, "--record", "rounds")
    return tmp_path / "rounds" / "round-0001.jsonl.gz"


def lines_of(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def rewrite(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))


def test_a_match_repeats_from_its_seed_and_reports_the_agents_search(crowdfight):
    first, second = (json.loads(crowdfight("match", *QUICK, "--json").out) for _ in range(2))
    assert first["rounds"] == second["rounds"]
    assert [each["frames"] for each in first["rounds"]] == [300] * 3
    assert list(first["search"]) == ["decisions", "playouts", "frames", "cpu_seconds"]


def test_a_recording_names_its_players_and_holds_f(recording):
    header, *frames = lines_of(recording)
    assert (header["format"], header["players"], header["end"]) == (
        "fightingice-trace/1",
        ["mctsai", "rsfai"],
        "time",
    )
    assert [frame["f"] for frame in frames] == [-1] * 150 + [1] * 150


def test_a_second_match_keeps_the_recordings_of_the_first(crowdfight, recording):
    crowdfight("match", *QUICK, "--rounds", 1, "--record", recording.parent)
    assert crowdfight("check-trace", "rounds/*.gz").out.count("all 300 frames agree") == 2


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda lines: lines[101]["players"][1].update(energy=777), "frame 100: players[1].energy is 777"),
        (lambda lines: lines[8]["players"][0]["box"].__setitem__(2, 1), "frame 7: players[0].box[2] is 1"),
        (lambda lines: lines[8].update(frame=9), "frame 7: frame is 9"),
        (lambda lines: lines[0]["initial"]["players"][0].update(x=1), "header: initial.players[0].x is 1"),
        (lambda lines: lines[0].update(round_frames=299), "the engine ended the round"),
        (lambda lines: lines.pop(), "header: frames is 300"),
    ],
)
def test_one_changed_number_fails_the_check_and_is_named(crowdfight, recording, change, finding):
    lines = lines_of(recording)
    change(lines)
    rewrite(recording, lines)
    result = crowdfight("check-trace", recording)
    assert result.status == 1
    assert finding in result.out


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:-200], "cut off"),
        (lambda data: b"", "not a fightingice-trace/1 file"),
        (lambda data: b"hello", "line 1 is not"),
        (lambda data: b"[" * 100_000, "line 1 is not"),
        (lambda data: b'{"format": "fightingice-trace/2"}', "Upgrade crowdfight"),
        (lambda data: b'{"format": "fightingice-trace/1"}', "damaged header"),
        (
            lambda data: gzip.decompress(data).replace(b'"keys":["",', b'"keys":[null,'),
            "lacks one side's keys",
        ),
    ],
)
def test_a_file_that_cannot_be_checked_is_refused_with_the_cause(crowdfight, recording, damage, cause):
    recording.write_bytes(damage(recording.read_bytes()))
    result = crowdfight("check-trace", recording)
    assert result.status == 1
    assert cause in result.err


@pytest.mark.parametrize("version", ["4.5", "7.0", "7.1"])
def test_the_engine_reproduces_the_real_games_recordings(crowdfight, shared, version):
    game = shared / "fightingice"
    result = crowdfight("check-trace", game / "traces" / f"{version}_*", "--characters", game / "characters")
    assert (result.status, result.out.count("frames agree")) == (0, 9)


def test_a_recording_of_the_first_release_still_plays(crowdfight):
    stored = FORMATS / "recording-1.jsonl.gz"
    assert crowdfight("check-trace", stored).out.endswith("all 240 frames agree\n")
