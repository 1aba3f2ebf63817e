"""The ladder as the arena draws it: the bosses, the reveal and what a fight meant for the run."""

import base64
import tomllib
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from agents.fighters import Look
from tests.browser import also_in_old_chromium, browser_fixture, in_browser
from tests.overlays.snapshots import frame, player, sheet

pytestmark = [in_browser, also_in_old_chromium]

BOSSES = sorted(Path(__file__).parents[3].glob("bot/formats/bosses/*.toml"))
LADDER = {"floor": 1, "lives": 3, "best": 1, "lap": 1}
SHRINK = 4
ATTACK, BLOCK, THROW, GOLD, HEART = "ff4f6e", "62f09a", "c793ff", "ffe45c", "ff3352"

# The scene is drawn for a second as it is, and then for `seconds` with the changes.
DRAW = """async ([scene, changes, seconds, shrink]) => {
    const { Arena } = await import(`${location.origin}/static/arena/arena.js`);
    const size = { width: 1920 / shrink, height: 1080 / shrink };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const arena = new Arena(canvas, { slowMotion: true });
    for (let time = 0; time <= 1 + seconds; time += 0.25) {
        arena.draw({ ...scene, ...(time >= 1 && changes) }, 1000 * time);
    }
    const { data } = canvas.getContext("2d").getImageData(0, 0, size.width, size.height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
}"""


@browser_fixture
async def draw(bot, page):
    await page.goto(f"{bot.url}/overlay?sound=off")

    async def draw(scene, changes=None, seconds=0):
        text = await page.evaluate(DRAW, [scene, changes, seconds, SHRINK])
        pixels = np.frombuffer(base64.b64decode(text), np.uint8)
        return pixels.reshape(1080 // SHRINK, -1, 4)[..., :3].astype(int)

    return draw


def fight(boss=BOSSES[0], **changes):
    look = Look(**tomllib.loads(boss.read_text("utf-8"))["look"])
    return {
        "sheets": [sheet("NOVA"), sheet() | {"look": look.model_dump()}],
        "frame": frame(300, player(330), player(630)) | {"events": []},
        "round": {"number": 1, "frames": 5940, "start_hps": (400, 400)},
        "ladder": LADDER,
    } | changes


def news(*kinds):
    happenings = [{"number": number, "kind": kind} for number, kind in enumerate(kinds, 1)]
    return {"news": {"time": 1, "happenings": happenings}}


def reveal(agent, opponent, outcome, **changes):
    exchange = {"moves": {"agent": agent, "opponent": opponent}, "outcome": outcome, "streak": 0}
    return news("reveal") | {"exchange": exchange | changes}


def pixels_of(picture, colour):
    return (picture == list(bytes.fromhex(colour))).all(axis=2)


def difference(one, other):
    """The share of the pixels that plainly differ."""
    return (abs(one - other).max(axis=2) > 30).mean()


async def test_each_boss_looks_its_own_even_in_the_same_colours(draw):
    scenes = [fight(boss, ladder=None) for boss in BOSSES]
    for scene in scenes:
        scene["sheets"][1]["look"] |= {"colours": sheet("ROOK")["look"]["colours"], "body": "karateka"}
    pictures = [await draw(scene) for scene in scenes]
    assert len(pictures) == 5
    assert min(difference(*pair) for pair in combinations(pictures, 2)) > 0.02


async def test_the_floor_takes_the_place_of_the_clock_and_the_score(draw):
    teams = [{"role": role, "wins": 2} for role in ("agent", "opponent")]
    first = await draw(fight())
    other_round = fight()["round"] | {"number": 7, "frames": 900}
    assert difference(first, await draw(fight(round=other_round, teams=teams))) == 0
    plate = np.s_[80 // SHRINK : 150 // SHRINK, 920 // SHRINK : 1000 // SHRINK]
    assert difference(first[plate], (await draw(fight(ladder=LADDER | {"floor": 2})))[plate]) > 0.1


async def test_a_boss_is_hidden_until_its_entrance_shows_it(draw):
    lobby = news("boss_enters") | {"inLobby": True}
    early, late = [await draw(fight(), lobby, seconds) for seconds in (0.5, 3)]
    skin = fight()["sheets"][1]["look"]["colours"]["skin"][1:]
    assert pixels_of(early, skin).sum() == 0
    assert pixels_of(late, skin).sum() > 200


@pytest.mark.parametrize(("call", "colour", "outcome"), [("block", BLOCK, "won"), ("throw", THROW, "lost")])
async def test_in_two_seconds_each_has_its_move_and_the_winners_is_crowned(draw, call, colour, outcome):
    picture = await draw(fight(), reveal(call, "attack", outcome), 2)
    middle = picture.shape[1] / 2
    (rows, called), (_, attack), (_, gold) = (pixels_of(picture, c).nonzero() for c in (colour, ATTACK, GOLD))
    assert called.max() < middle < attack.min()
    assert rows.max() < (1080 - 300) / SHRINK  # the prompt is below
    assert (gold.mean() < middle) == (outcome == "won")


@pytest.mark.parametrize("change", [{"read_bluff": True}, {"streak": 3}])
async def test_a_read_bluff_and_a_streak_add_to_a_win(draw, change):
    plain, special = [
        await draw(fight(), reveal("block", "attack", "won", **each), 2.5) for each in ({}, change)
    ]
    assert difference(plain, special) > 0.005


async def test_each_end_of_a_fight_has_its_own_picture(draw):
    ends = {
        "agent": [(), ("floor_won",), ("floor_won", "lap_won")],
        "opponent": [(), ("life_lost",), ("life_lost", "run_over")],
    }
    for winner, kinds in ends.items():
        verdict = {"verdict": {"winner": winner, "knockout": False}}
        pictures = [await draw(fight(), verdict | news(*each), 3) for each in kinds]
        assert min(difference(*pair) for pair in combinations(pictures, 2)) > 0.03


async def test_one_heart_breaks_although_the_state_has_already_taken_it(draw):
    loss = news("life_lost") | {"verdict": {"winner": "opponent", "knockout": True}}
    loss["ladder"] = LADDER | {"lives": 2}
    before, after = [pixels_of(await draw(fight(), loss, seconds), HEART).sum() for seconds in (2, 3)]
    assert after / before == pytest.approx(2 / 3, abs=0.05)
