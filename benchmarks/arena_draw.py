"""How long the arena takes to draw a frame of either shape without a graphics card, in a real Chromium.

    python -m benchmarks.arena_draw [SCENE ...]

In each scene it draws every frame of a seeded fight and of the break after it, with the whole crowd standing.
`city`, `temple` and `harbour` are plain fights. `tyrant` is the worst case: the largest boss, a streak and a
full ringside. `rush` is that with a new fighter at the ringside in every frame, as when thousands join.
The times are processor time on the page's thread, from Chromium's own counters, so waiting for a busy
computer does not count. They include painting, which falls to that thread where there is no graphics card.
"""

import json
import statistics
import sys
import tomllib
from functools import cache
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from agents.fighters import Look
from agents.hits import pictures_of
from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from bot.formats.wardrobe import look_of, usual_choices
from overlays.web.inline import inline_modules
from tests.browser import find_chromium

BUDGET_MS = 12
FPS = 60
BREAK_FRAMES = 8 * FPS
PAIRINGS = {"city": ("NOVA", "ROOK"), "temple": ("VESPER", "JINX"), "harbour": ("ROOK", "VESPER")}
SHAPES = {"wide": {"width": 1920, "height": 1080}, "upright": {"width": 1080, "height": 1920}}
SCENES = (*PAIRINGS, "tyrant", "rush")
TYRANT = Path(__file__).parents[1] / "bot/formats/bosses/5-tyrant.toml"
ROUND = {"number": 1, "frames": 99 * FPS, "start_hps": (400, 400)}
TEAMS = [
    {"role": "agent", "name": "Nova", "wins": 1, "side": "cheer", "word": "!cheer", "rate": 1},
    {"role": "opponent", "name": "Rook", "wins": 1, "side": "jeer", "word": "!jeer", "rate": 1},
]


@cache
def fight(characters: tuple[str, str]) -> dict[str, Any]:
    p1, p2 = (Entrant("natural", each, Budget(playouts=100)) for each in characters)
    plan = FightPlan(
        entrants=(p1, p2), steering=(1, -1), start_hp=ROUND["start_hps"][0], round_frames=ROUND["frames"]
    )
    frames = []
    with Match(plan) as match:
        match.play_round(1, lambda _: -0.3, lambda tick, f: frames.append(match.trace_line(tick, f)))
        return {"sheets": match.sheets, "frames": list(pictures_of(filter(None, frames)))}


def viewers_look(number: int, *, has_belt: bool = False) -> dict[str, Any]:
    return look_of(number, *usual_choices(number), wins=50, has_belt=has_belt)


def scene_of(name: str) -> dict[str, Any]:
    common = {"teams": TEAMS, "round": ROUND}
    if name in PAIRINGS:
        return fight(PAIRINGS[name]) | common | {"match": SCENES.index(name)}
    boss = tomllib.loads(TYRANT.read_text("utf-8"))
    scene = fight(("NOVA", boss["character"]))
    looks = viewers_look(0, has_belt=True), Look(**boss["look"]).model_dump()
    is_rush = name == "rush"
    return (
        scene
        | common
        | {
            "sheets": [sheet | {"look": look} for sheet, look in zip(scene["sheets"], looks, strict=True)],
            "belt": {"holder": "Nova", "defences": 3, "is_boss": True},
            "exchange": {"moves": {"agent": "block", "opponent": "attack"}, "outcome": "won", "streak": 3},
            "queue": [
                {
                    "name": f"viewer_{place}",
                    "look": viewers_look(place),
                    "place": place,
                    "is_new": is_rush or place > 2,
                }
                for place in range(1, 301 if is_rush else 5)
            ],
            "ringsideMore": 2994,
        }
    )


def time_each_second(page: Page, start: int, end: int) -> list[float]:
    """Milliseconds a frame, for each second from frame `start` to frame `end`."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy_seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    readings = [busy_seconds()]
    for first in range(start, end - FPS + 1, FPS):
        page.evaluate("(span) => drawFrames(...span)", [first, first + FPS])
        readings.append(busy_seconds())
    return [1000 * (after - before) / FPS for before, after in pairwise(readings)]


def main() -> None:
    names = sys.argv[1:] or SCENES
    if not set(names) <= set(SCENES):
        sys.exit(f"The scenes are {', '.join(SCENES)}.")
    means = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
        print(f"Chromium {browser.version}")
        for name, (shape, size) in product(names, SHAPES.items()):
            scene = scene_of(name)
            page = browser.new_page(viewport=size)
            canvas = '<canvas width="{width}" height="{height}"></canvas>'.format(**size)
            page.set_content(inline_modules("arena/arena.js") + canvas)
            page.add_script_tag(path=Path(__file__).with_suffix(".js"), type="module")
            page.wait_for_function("window.drawFrames !== undefined")
            page.evaluate("(json) => { window.scene = JSON.parse(json); }", json.dumps(scene))
            frames = len(scene["frames"])
            first, *rest = fighting = time_each_second(page, 0, frames)
            resting = time_each_second(page, frames - FPS, frames + BREAK_FRAMES)
            page.close()
            means.append(statistics.mean(fighting))
            print(
                f"{name}, {shape}, {frames} frames: {means[-1]:.1f} ms a frame; "
                f"first second {first:.1f}, worst other {max(rest):.1f}; "
                f"the break {statistics.mean(resting[1:]):.1f}"
            )
    if max(means) >= BUDGET_MS:
        sys.exit(f"A scene is over its budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
