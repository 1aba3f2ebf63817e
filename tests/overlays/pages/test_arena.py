import gzip
import json

import pytest

from overlays.web.assets import PAGES
from overlays.web.inline import inline_modules
from tests.browser import browser_fixture, in_browser
from tests.overlays.snapshots import frame, player, sheet

MODULES = {
    "Replay": "arena/replay.js",
    "Arena": "arena/arena.js",
    "eventsBetween": "arena/events.js",
    "attackZone, poseOf": "arena/fighter/motion.js",
    "solve": "arena/fighter/skeleton.js",
}

# For each blow that is not a shot, how far the tip of the fist or foot is from the attack box.
MISSES = """(sheet) => [0, 120, 900].flatMap((rivalDistance) => Object.keys(sheet.moves).flatMap((action) => {
    const move = sheet.moves[action];
    const player = { action, vy: 0, remaining: move.length - move.startup, box: [0, 0, 440, 640] };
    const { pose, strike } = poseOf(player, move, { tick: 0, rivalDistance });
    if (!strike || move.projectile) return [];
    const [x, y] = solve(pose)[strike.limb][2].at;
    const { near, far, low, high } = attackZone(move);
    return [[action, Math.hypot(Math.max(near - x, 0, x - far), Math.max(low - y, 0, y - high))]];
}))"""
FIST = 20  # from the wrist or ankle, which the skeleton gives, to the knuckles or toes

# The mean x, from 0 to 1, of the pixels of one costume colour on the lower half of a canvas.
LOCATE = """(colour) => {
    const canvas = document.querySelector("canvas");
    const { width, height } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, height / 2, width, height / 2);
    const places = [];
    for (let at = 0; at < data.length; at += 4) {
        if (colour.every((value, channel) => data[at + channel] === value)) places.push((at / 4) % width);
    }
    return places.length > 20 && places.reduce((sum, x) => sum + x) / places.length / width;
}"""
ARMOUR, TROUSERS = [0xEE, 0xF5, 0xFF], [0xFF, 0x93, 0x30]


@browser_fixture
async def report(page, tmp_path):
    """A page opened from a file, with the arena's modules inlined and put on `window`."""
    imports = "".join(f'import {{ {names} }} from "crowdfight/{path}";' for names, path in MODULES.items())
    script = f'<script type="module">{imports} Object.assign(window, {{ {", ".join(MODULES)} }});</script>'
    file = tmp_path / "report.html"
    html = (
        f'<!doctype html>{inline_modules(*MODULES.values())}<canvas width="64" height="36"></canvas>{script}'
    )
    file.write_text(html, "utf-8")
    await page.goto(file.as_uri())
    return page


@in_browser
async def test_the_page_draws_each_role_where_the_newest_frame_puts_it(bot, page, visit):
    await page.set_viewport_size({"width": 640, "height": 360})
    await visit("/arena?boxes")
    bot.server.publish_sheets((sheet(), sheet()))
    for agent, opponent in ((200, 760), (760, 200)):
        bot.server.publish_frame(frame(agent, player(agent), player(opponent)))
        for colour, x in ((ARMOUR, agent), (TROUSERS, opponent)):
            await page.wait_for_function(f"() => Math.abs(({LOCATE})({colour}) - {x / 960}) < 0.1")


@in_browser
async def test_every_blow_reaches_its_attack_box(report):
    misses = await report.evaluate(MISSES, sheet())
    assert len({action for action, _ in misses}) > 20
    assert [miss for miss in misses if miss[1] > FIST] == []


@in_browser
async def test_so_does_every_blow_of_the_real_games_characters(report, shared):
    for name in ("ZEN", "GARNET", "LUD"):
        misses = await report.evaluate(MISSES, sheet(name, shared / "fightingice" / "characters"))
        assert len({action for action, _ in misses}) > 20
        assert [miss for miss in misses if miss[1] > FIST] == [], name


@in_browser
async def test_every_action_has_a_pose_of_its_own(report):
    poses = await report.evaluate(
        """(sheet) => Object.entries(sheet.moves).map(([action, move]) => {
            const remaining = move.length - (move.startup || 2);
            const player = { action, vy: 0, remaining, box: [0, 0, 440, 640] };
            return JSON.stringify(poseOf(player, move, { tick: 9, rivalDistance: 900 }).pose);
        })""",
        sheet(),
    )
    assert len(set(poses)) == len(poses) == 56


@in_browser
async def test_hits_and_guards_are_seen_across_skipped_frames_but_a_phantom_touch_is_not(report):
    attacker = player(300, last_hit_frame=102)
    for defender, expected in [
        (player(660, hp=390, action="STAND_RECOV"), [("hit", 10)]),
        (player(660, action="STAND_GUARD_RECOV"), [("guard", 0)]),
        (player(660, action="AIR_RECOV"), []),
    ]:
        frames = [frame(100), frame(105, attacker, defender)]
        events = await report.evaluate("(frames) => eventsBetween(...frames)", frames)
        assert [(event["kind"], event["damage"]) for event in events] == expected


@in_browser
async def test_a_replay_in_a_file_plays_to_its_end(report):
    position = await report.evaluate(
        """(recording) => new Promise((resolve) => {
            const replay = new Replay(document.querySelector("canvas"), recording);
            replay.addEventListener("ended", () => resolve([replay.position, replay.playing]));
            replay.play();
        })""",
        {"sheets": [sheet(), sheet()], "frames": [frame(number) for number in range(10)]},
    )
    assert position == [9, False]


@in_browser
@pytest.mark.parametrize("trace", ["7.1_ZEN-ZEN_time_71009", "4.5_LUD-GARNET_hp_45076"])
async def test_a_real_round_and_its_ending_are_drawn_with_finite_numbers(report, shared, trace):
    folder = shared / "fightingice"
    header, *frames = gzip.decompress((folder / "traces" / f"{trace}.jsonl.gz").read_bytes()).splitlines()
    header = json.loads(header)
    scene = {
        "sheets": [sheet(name, folder / "characters") for name in header["characters"]],
        "round": {"frames": header["round_frames"], "start_hp": 400 if header["mode"] == "hp" else 0},
    }
    calls = await report.evaluate(
        """([scene, lines]) => {
            // A canvas ignores a call with NaN in it, so this one only checks.
            let calls = 0;
            const check = (...values) => {
                calls++;
                if (values.some((value) => [NaN, Infinity, -Infinity].includes(value))) throw Error(values);
                return { addColorStop() {} };
            };
            const canvas = { width: 1920, height: 1080, getContext: () => context };
            const context = { canvas };
            const members = Object.getOwnPropertyDescriptors(CanvasRenderingContext2D.prototype);
            for (const [name, { value }] of Object.entries(members)) {
                if (typeof value === "function") context[name] = check;
            }
            const arena = new Arena(canvas);
            const frames = JSON.parse(lines);
            for (let index = 0; index < frames.length + 150; index += 7) {
                const verdict = index < frames.length ? null : { winner: "opponent", knockout: true };
                arena.draw({ ...scene, frame: frames[index] ?? frames.at(-1), verdict }, (index * 1000) / 60);
            }
            return calls;
        }""",
        [scene, (b"[" + b",".join(frames) + b"]").decode()],
    )
    assert calls > 100_000


@pytest.mark.parametrize(
    "too_new_or_unsafe",
    [
        "innerHTML",
        "https://",
        ":has(",
        "@container",
        "dvh",
        "color-mix(",
        "oklch(",
        "toSorted",
        "text-wrap",
        "groupBy",
    ],
)
def test_the_pages_keep_to_what_obs_can_show_safely(too_new_or_unsafe):
    assert [path for path in PAGES.rglob("*.*") if too_new_or_unsafe in path.read_text("utf-8")] == []
