"""Frames per CPU-second: this engine and FightingICE 4.5's Java `Simulator`, side by side.

    python benchmarks/speed.py FOLDER    (FightingICE 4.5, by default $FIGHTINGICE4_HOME; needs a JDK)

Both replay the keys of one random round of ZEN against ZEN, and start from the same 200 of its states.
A playout is 60 frames, with five random actions a side. They take turns, so that both meet the same load.
"""

import argparse
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import numba
import numpy as np

from agents.engine.commands import letters_from_keys
from agents.engine.constants import Action
from agents.engine.state import Character, Fight, Fighter, Matchup, copy_fight
from agents.games.game import Tick
from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from agents.players.paper import GBEAI, MCTSAI, Variant
from agents.players.player import Seat
from agents.records import Record, as_array
from agents.search.mcts import Effort
from agents.search.menus import Menu, fill_menu
from agents.search.random_playouts import Script, pad_at_random, play_out
from agents.search.rng import Rng
from common.model import P1

STARTS = 200
FRAMES = 60
TURNS = 15
WARM_UP_TURNS = 5  # for Java's compiler


class JavaSimulator:
    def __init__(self, game_dir: Path) -> None:
        class_path = os.pathsep.join(("FightingICE.jar", "lib/*", "lib/lwjgl/*"))
        command = ["java", "-cp", class_path, str(Path(__file__).resolve().with_suffix(".java"))]
        self.process = subprocess.Popen(
            command, cwd=game_dir, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def ask(self, *words: object) -> int:
        assert self.process.stdin
        assert self.process.stdout
        print(*words, file=self.process.stdin, flush=True)
        return int(self.process.stdout.readline())

    def speed(self, playouts: int) -> float:
        return STARTS * playouts * FRAMES / (self.ask("time", playouts, FRAMES) / 1e9)


class Bench(Record):
    matchup: Matchup
    scratch: Fight
    rng: Rng
    p1_menu: Menu
    p2_menu: Menu
    p1_script: Script
    p2_script: Script


@numba.njit(error_model="numpy")
def play_outs(benches: Sequence[Bench], start: Fight, playouts: int) -> None:
    bench = benches[0]
    fill_menu(bench.p1_menu, start.p1, bench.matchup.p1)
    fill_menu(bench.p2_menu, start.p2, bench.matchup.p2)
    for _ in range(playouts):
        pad_at_random(bench.p1_script, bench.p1_menu, bench.rng)
        pad_at_random(bench.p2_script, bench.p2_menu, bench.rng)
        copy_fight(start, bench.scratch)
        play_out(bench.scratch, bench.matchup, bench.p1_script, bench.p2_script, FRAMES)


def bare_speed(matchup: Matchup, starts: list[Fight], playouts: int) -> float:
    bench = Bench.zeros()
    bench.matchup = matchup
    started = time.thread_time()
    for start in starts:
        play_outs(as_array(bench), start, playouts)
    return len(starts) * playouts * FRAMES / (time.thread_time() - started)


def search_speed(matchup: Matchup, starts: list[Fight], variant: Variant, budget: Budget) -> float:
    effort = Effort()
    search = variant.new_search(
        Seat(matchup=matchup, side=P1, style_folder=Path(), seed=0, budget=budget, effort=effort)
    )
    for start in starts:
        search.decide(start, 0.0, budget)
    return effort.frames / effort.cpu_seconds


def share_a_round(match: Match, java: JavaSimulator) -> list[Fight]:
    """Plays the round in both, and returns the states that both will start from."""
    matchup, starts = match.setup.matchup, []

    def watch(tick: Tick, f: float) -> None:
        lead = java.ask("keys", *(letters_from_keys(keys or 0) for keys in tick.keys))
        assert lead == tick.hp[0] - tick.hp[1], "the two engines have parted"
        if tick.shown and (tick.frame + 1) % (match.plan.round_frames // STARTS) == 0:
            starts.append(np.copy(tick.shown)[()])
            java.ask("start", menu_of(tick.shown.p1, matchup.p1), menu_of(tick.shown.p2, matchup.p2))

    match.play_round(0, lambda frame: 0.0, watch)
    return starts


def menu_of(fighter: Fighter, character: Character) -> str:
    menu = Menu.zeros()
    fill_menu(menu, fighter, character)
    return ",".join(Action(action).name for action in menu.actions[: menu.count])


def report(contenders: dict[str, Callable[[], float]]) -> None:
    """The first contender is the one to beat."""
    turns = [[speed() for speed in contenders.values()] for _ in range(WARM_UP_TURNS + TURNS)][WARM_UP_TURNS:]
    print(f"| Work | Million frames per CPU-second | Times Java: median (range) of {TURNS} turns |")
    print("|---|---|---|")
    for column, name in enumerate(contenders):
        ratios = [turn[column] / turn[0] for turn in turns]
        speed = median(turn[column] for turn in turns) / 1e6
        print(f"| {name} | {speed:.3g} | {median(ratios):.0f} ({min(ratios):.0f} to {max(ratios):.0f}) |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=os.environ.get("FIGHTINGICE4_HOME"))
    folder = parser.parse_args().folder
    if folder is None or not (folder / "FightingICE.jar").is_file():
        parser.error("give a FightingICE 4.5 folder, or set FIGHTINGICE4_HOME")
    player = Entrant("random", "ZEN")
    match = Match(FightPlan(entrants=(player, player), rules="4.5", characters=folder / "data/characters"))
    java = JavaSimulator(folder)
    with java.process:
        starts = share_a_round(match, java)
        search = partial(search_speed, match.setup.matchup, starts)
        report(
            {
                "Java `Simulator`": partial(java.speed, 10),
                "Bare playouts": partial(bare_speed, match.setup.matchup, starts, 400),
                "Whole search, `mctsai`, 80 playouts": partial(search, MCTSAI, Budget(playouts=80)),
                "Whole search, `mctsai`, 1 ms": partial(search, MCTSAI, Budget(think_ms=1)),
                "Whole search, `gbeai`, 1 ms": partial(search, GBEAI, Budget(think_ms=1)),
            }
        )


if __name__ == "__main__":
    main()
