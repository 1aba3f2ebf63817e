"""What a program written against a release relies on. It is seen from outside, so it outlasts any redesign.

The fixtures were written by the release itself. Add to them for something new, and never take anything out.
"""

import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path

import pytest

from tests.running_show import RunningShow

FIXTURES = Path(__file__).with_name("fixtures")
KEYS = json.loads((FIXTURES / "released-keys.json").read_text(encoding="utf-8"))
ROUNDS = json.loads((FIXTURES / "released-rounds.json").read_text(encoding="utf-8"))
QUICK = ("--agent", "rsfai", "--playouts", 10, "--opponent", "mctsai", "--seed", 1)


def keys_of(value, path=""):
    """Each value's place and JSON type, as in `voters[].name: text`."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys_of(inner, f"{path}.{'*' if key.isupper() else key}")  # an action's name
    elif isinstance(value, list):
        for inner in value:
            yield from keys_of(inner, f"{path}[]")
    elif value is not None:
        kind = "text" if isinstance(value, str) else "boolean" if isinstance(value, bool) else "number"
        yield f"{path.lstrip('.')}: {kind}"


def assert_keeps_its_keys(name, *values):
    assert set(KEYS[name]) - {key for value in values for key in keys_of(value)} == set()


def recorded_lines():
    return map(json.loads, gzip.decompress(Path("rounds/round-0001.jsonl.gz").read_bytes()).splitlines())


def promised_keys():
    """Those in the table of docs/pages.md, where `a.b`, `c` means that `c` is in `a` too."""
    page = (Path(__file__).parents[1] / "docs" / "pages.md").read_text(encoding="utf-8")
    for row in re.findall(r"^\| (`.*?) \|", page.partition("## /state.json")[2].partition("\n## ")[0], re.M):
        first, *others = re.findall(r"`(.*?)`", row)
        yield from (first, *(first[: first.rfind(".") + 1] + each for each in others))


async def test_a_show_has_each_promised_key_in_its_state_its_totals_and_its_journal():
    words = ("demo", "--no-browser", *QUICK, "--side", 2, "--round-seconds", 4, "--break-seconds", 1)
    async with RunningShow(*words, "--json") as show:
        states = [await show.state(lambda now: now["frames"])]
        for command in ("pause", "reset"):
            await show.ask(command)
        await show.ask("pin", side="cheer", percent=50)
        states.append(await show.state(lambda now: now["f"] == -0.5))
        assert (states[-1]["target_lead"], states[-1]["cast"]["agent_side"]) == (60, 2)
        await show.choose(window=20, quorum=5, gain=1.5)
        await show.ask("resume")
        states.append(await show.state(lambda now: now["verdict"] and now["verdict"]["backers"]))
        verdict = states[-1]["verdict"]
        assert states[-1]["lead"] == verdict["agent_hp"] - verdict["opponent_hp"]
        assert verdict["winner"] == ("agent" if states[-1]["lead"] > 0 else "opponent")
        states.append(await show.state(lambda now: now["standings"]["tonight"]))
        await show.choose(show="yourself", agent="natural")
        states.append(await show.state(lambda now: now["skill"] and now["hype"]))
        await show.choose(show="tournament")
        states.append(await show.state(lambda now: now["match"]["bracket"] and now["stage"]["countdown"]))
        await show.ask("hold")
        states.append(await show.state(lambda now: now["stage"]["hold"]))
        await show.choose(show="ladder")
        await show.ask("start")
        states.append(await show.state(lambda now: now["call"]))
        await show.choose(show="belt")
        await show.ask("say", text="!join")
        states.append(await show.state(lambda now: now["belt"] and now["belt"]["queue"]))
        assert await show.interrupt() == 0
    found = {key.partition(":")[0] for state in states for key in keys_of(state)}
    assert (set(promised_keys()) - found - {"belt.holder"}, "holder" in states[-1]["belt"]) == (set(), True)
    assert_keeps_its_keys("state", *states)
    totals = json.loads(show.out)
    assert_keeps_its_keys("show", totals)
    lines = map(json.loads, Path(totals["journal"]).read_text(encoding="utf-8").splitlines())
    assert_keeps_its_keys("journal", *({line.get("type", "header"): line} for line in lines))


def test_a_recording_keeps_its_keys(crowdfight):
    crowdfight("match", *QUICK, "--rounds", 1, "--record", "rounds")
    assert_keeps_its_keys("recording", *recorded_lines())


@pytest.mark.parametrize(
    "words",
    [
        "match --agent rsfai --playouts 10 --opponent mctsai --seed 1 --round-seconds 5 --rounds 1",
        "rates journal-1.jsonl",
        "study --agents gbeai,rsfai --opponents random --schedules 0,-1:1 --rounds 2 --round-seconds 4"
        " --playouts 10 --workers 1 --out new",
        "fingerprint recording-1.jsonl.gz rounds",
        "survey --result --answers survey-1.jsonl",
    ],
    ids=lambda words: words.split()[0],
)
def test_json_output_keeps_its_keys(crowdfight, tmp_path, words):
    shutil.copytree(FIXTURES / "formats", tmp_path, dirs_exist_ok=True)
    for opponent in ("random", "eai"):
        crowdfight("match", *QUICK, "--opponent", opponent, "--round-seconds", 4, "--record", "rounds")
    assert_keeps_its_keys(words.split()[0], json.loads(crowdfight(*words.split(), "--json").out))


@pytest.mark.parametrize("words", ROUNDS)
def test_a_seeded_round_is_played_key_for_key_as_it_was(crowdfight, words):
    """A stored study is resumed, and its recordings are made, by playing its rounds again."""
    (result,) = json.loads(
        crowdfight("match", *words.split(), "--rounds", 1, "--record", "rounds", "--json").out
    )["rounds"]
    _, *frames = recorded_lines()
    keys = hashlib.sha256(json.dumps([[frame["keys"], frame["f"]] for frame in frames]).encode())
    assert {**result, "keys": keys.hexdigest()[:16]} == ROUNDS[words]
