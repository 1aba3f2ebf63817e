"""What a program written against a release relies on. It is seen from outside, so it outlasts any redesign.

The fixtures were written by the release itself. Add to them for something new, and never take anything out.
"""

import asyncio
import gzip
import hashlib
import json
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


class Socket:
    def __init__(self, socket):
        self.send = socket.send_json
        self._socket = socket

    async def receive(self, kind):
        async with asyncio.timeout(200):
            while (message := await self._socket.receive_json())["kind"] != kind:
                pass
        return message["data"]


async def connect(show, page):
    return Socket(await show.session.ws_connect(f"{show.url}/ws/{page}"))


async def test_a_show_keeps_its_state_its_messages_its_commands_and_its_journal():
    words = ("demo", "--no-browser", *QUICK, "--side", 2, "--round-seconds", 4, "--break-seconds", 1)
    async with RunningShow(*words, "--json") as show:
        control, arena = await connect(show, "control"), await connect(show, "arena")
        assert_keeps_its_keys("hello", await control.receive("hello"))
        assert_keeps_its_keys("sheets", await arena.receive("sheets"))
        assert_keeps_its_keys("frame", await arena.receive("frame"))
        states = []

        async def command(sent, effect):
            await control.send(sent)
            states.append(await show.state(effect))

        await command({"do": "pause"}, lambda now: now["override"] == {"side": None, "percent": 0})
        await command({"do": "reset"}, lambda now: now["cheers"] == now["jeers"] == 0)
        await command({"do": "pin", "side": "cheer", "percent": 50}, lambda now: now["f"] == -0.5)
        assert (states[-1]["target_lead"], states[-1]["cast"]["agent_side"]) == (60, 2)
        await command(
            {"do": "tune", "window": 20, "quorum": 5, "gain": 1.5},
            lambda now: [now["voting"][key] for key in ("window", "quorum", "gain")] == [20, 5, 1.5],
        )
        await command({"do": "resume"}, lambda now: now["override"] is None)
        states.append(await show.state(lambda now: now["verdict"] and now["verdict"]["backers"]))
        verdict = states[-1]["verdict"]
        assert states[-1]["lead"] == verdict["agent_hp"] - verdict["opponent_hp"]
        assert verdict["winner"] == ("agent" if states[-1]["lead"] > 0 else "opponent")
        await command({"do": "choose_crowd", "crowd": "quiet"}, lambda now: now["rehearsal_crowd"] == "quiet")
        await command({"do": "say", "text": "!jeer"}, lambda now: "You" in str(now["voters"]))
        await command({"do": "choose_opponent", "player": "human"}, lambda now: now["cast"]["keyboard"])
        assert (states[-1]["voting"]["cheer_helps"], states[-1]["cast"]["opponent"]) == ("opponent", "human")
        await control.send({"do": "hold_keys", "keys": "DL"})
        while (await arena.receive("frame"))["keys"][0] != "DL":
            pass
        await control.send({"do": "pin", "side": "cheer", "percent": 101})
        assert "percent" in await control.receive("refusal")
        assert_keeps_its_keys("state", *states)
        assert_keeps_its_keys("state", *states[:-1], await control.receive("snapshot"))
        assert await show.interrupt() == 0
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
