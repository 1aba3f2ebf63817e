"""How long the arena's script takes to draw a frame at 1920x1080, in a real Chromium.

    python -m benchmarks.arena_draw

It draws every frame of a seeded fight, with the whole crowd on its feet. The times are processor time on the
page's thread, from Chromium's own counters, so waiting for a busy computer does not count. `all` adds the
browser's painting, which falls to that thread only where there is no graphics card.
"""

import json
import statistics
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from overlays.web.inline import inline_modules
from tests.browser import find_chromium

BUDGET_MS = 4
FPS = 60
ROUND = {"number": 1, "frames": 900, "start_hp": 700}
TEAMS = [
    {"role": "agent", "name": "Nova", "wins": 1, "side": "cheer", "word": "!cheer", "rate": 1},
    {"role": "opponent", "name": "Rook", "wins": 1, "side": "jeer", "word": "!jeer", "rate": 1},
]


def fight() -> dict[str, Any]:
    player = Entrant("mctsai", budget=Budget(playouts=40))
    plan = FightPlan(entrants=(player, player), start_hp=ROUND["start_hp"], round_frames=ROUND["frames"])
    frames = []
    with Match(plan) as match:
        match.play_round(1, lambda _: 0.0, lambda tick, f: frames.append(match.trace_line(tick, f)))
        return {"sheets": match.sheets, "frames": list(filter(None, frames))}


def time_each_second(page: Page, frames: int) -> dict[str, list[float]]:
    """Milliseconds a frame, for each second of the fight."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def counters() -> dict[str, float]:
        return {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}

    readings = [counters()]
    for end in range(FPS, frames + 1, FPS):
        page.evaluate("(span) => drawFrames(...span)", [end - FPS, end])
        readings.append(counters())
    return {
        part: [1000 * (after[counter] - before[counter]) / FPS for before, after in pairwise(readings)]
        for part, counter in {"script": "ScriptDuration", "all": "TaskDuration"}.items()
    }


def main() -> None:
    scene = fight() | {"teams": TEAMS, "round": ROUND}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
        page = browser.new_page()
        page.set_content(f'{inline_modules("arena/arena.js")}<canvas width="1920" height="1080"></canvas>')
        page.add_script_tag(path=Path(__file__).with_suffix(".js"), type="module")
        page.wait_for_function("window.drawFrames !== undefined")
        page.evaluate("(json) => { window.scene = JSON.parse(json); }", json.dumps(scene))
        times = time_each_second(page, len(scene["frames"]))
        print(f"Chromium {browser.version}, {len(scene['frames'])} frames")
    for part, (first, *rest) in times.items():
        mean = statistics.mean([first, *rest])
        print(f"{part}: {mean:.1f} ms a frame; first second {first:.1f} ms, worst other {max(rest):.1f} ms")
    if statistics.mean(times["script"]) >= BUDGET_MS:
        sys.exit(f"The script is over its budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
