import json
from pathlib import Path

import pytest

from agents.traces.reading import read_trace

LIGHT = ("--agent", "rsfai", "--playouts", 10, "--seed", 3, "--mode", "time", "--window", 5, "--json")


@pytest.fixture
def log():
    chat = [
        (0, "ann", "hello"),
        (2, "ann", "!cheer"),
        (4, "bo", "!jeer"),
        (4, "cy", "!jeer"),
        (12, "bo", "bye"),
    ]
    lines = [
        f"@tmi-sent-ts={1700000000000 + 1000 * time} :{who}!{who}@x PRIVMSG #c :{text}\n"
        for time, who, text in chat
    ]
    Path("chat.log").write_text("".join(lines))
    return "chat.log"


def recorded(folder, number=1):
    header, frames = read_trace(Path(folder) / f"round-{number:04}.jsonl.gz")
    return header, list(frames)


def test_at_full_speed_each_frame_gets_the_f_of_its_moment_and_the_show_ends_with_the_log(crowdfight, log):
    totals = json.loads(crowdfight("replay", log, *LIGHT, "--speed", "max", "--record", "a").out)
    header, frames = recorded("a")
    assert (totals["votes"], totals["frames"], header["end"]) == (3, 12 * 60 + 1, "stopped")
    expected = [0] * 120 + [-0.3333] * 120 + [0.3333] * 180 + [0.6667] * 120 + [0] * 181
    assert [frame["f"] for frame in frames] == expected


def test_at_full_speed_a_replay_repeats_exactly(crowdfight, log):
    for folder in "ab":
        crowdfight("replay", log, *LIGHT, "--speed", "max", "--record", folder)
    assert recorded("a") == recorded("b")


def test_from_starts_with_the_window_filled_and_to_ends_early(crowdfight, log):
    crowdfight("replay", log, *LIGHT, "--speed", "max", "--from", 6, "--to", "0:08", "--record", "a")
    assert [frame["f"] for frame in recorded("a")[1]] == [0.3333] * 60 + [0.6667] * 61


def test_the_logs_clock_runs_on_through_a_break(crowdfight, log):
    crowdfight(
        "replay",
        log,
        *LIGHT,
        "--speed",
        "max",
        "--round-seconds",
        1,
        "--break-seconds",
        3,
        "--rounds",
        2,
        "--record",
        "a",
    )
    assert {frame["f"] for frame in recorded("a", 2)[1]} == {0.3333}
    assert len(list(Path("a").iterdir())) == 2


def test_in_real_time_the_logs_clock_starts_at_the_first_frame(crowdfight, log):
    totals = json.loads(crowdfight("replay", log, *LIGHT, "--speed", 8, "--no-pages").out)
    assert (totals["time"], totals["votes"]) == (12, 3)
    assert totals["frames"] > 0


def test_a_start_past_the_end_is_refused(crowdfight, log):
    result = crowdfight("replay", log, "--from", "1:00")
    assert (result.status, result.err) == (
        2,
        "crowdfight: --from is 60 s, but the replay ends at 12 s. Start earlier.\n",
    )
