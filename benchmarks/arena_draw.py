"""How long the arena's script takes to draw a frame at 1920x1080, in a real Chromium.

    python -m benchmarks.arena_draw

It draws every frame of a seeded fight, with the whole crowd on its feet. Turning the drawing into pixels is
the browser's work, and is timed apart: here it falls to the processor, where a streamer has a graphics card.
"""

import statistics
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from overlays.inline import inline_modules
from tests.browser import find_chromium

BUDGET_MS = 4
ROUND = {"number": 1, "frames": 900, "start_hp": 700}
TEAMS = [
    {"role": "agent", "name": "Nova", "wins": 1, "side": "cheer", "word": "!cheer", "rate": 1},
    {"role": "opponent", "name": "Rook", "wins": 1, "side": "jeer", "word": "!jeer", "rate": 1},
]


def fight() -> dict[str, Any]:
    player = Entrant("mctsai", budget=Budget(playouts=40))
    plan = FightPlan(agent=player, opponent=player, start_hp=ROUND["start_hp"], round_frames=ROUND["frames"])
    frames = []
    with Match(plan) as match:
        match.play_round(1, lambda _: 0.0, lambda tick, f: frames.append(match.trace_line(tick, f)))
        return {"sheets": match.trace_header()["sheets"], "frames": list(filter(None, frames))}


def main() -> None:
    scene = fight() | {"teams": TEAMS, "round": ROUND}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        page = browser.new_page()
        page.set_content(f'{inline_modules("arena/arena.js")}<canvas width="1920" height="1080"></canvas>')
        page.add_script_tag(path=Path(__file__).with_suffix(".js"), type="module")
        page.wait_for_function("window.timeDrawing !== undefined")
        times = page.evaluate("(scene) => timeDrawing(scene)", scene)
        print(f"Chromium {browser.version}, {len(scene['frames'])} frames")
    for part, milliseconds in times.items():
        cuts = statistics.quantiles(milliseconds, n=100)
        print(f"{part}: median {cuts[49]:.1f} ms, 95th percentile {cuts[94]:.1f} ms, 99th {cuts[98]:.1f} ms")
    if statistics.median(times["script"]) >= BUDGET_MS:
        sys.exit(f"The script is over its budget of {BUDGET_MS} ms.")


if __name__ == "__main__":
    main()
