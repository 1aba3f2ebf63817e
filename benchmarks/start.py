"""How soon a second `demo` has a moving fight, and how soon help appears: python -m benchmarks.start"""

import asyncio
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from bot.cli import COMMANDS
from bot.cli.parser import name_of
from tests.running_show import RunningShow, empty_home

_STARTS = 3


async def time_demo(folder: Path) -> tuple[float, float]:
    """Seconds until the fifth frame, with no countdown, and from Ctrl-C to the end."""
    began = time.perf_counter()
    async with RunningShow("demo", "--no-browser", "--break-seconds", 0, folder=folder) as show:
        await show.state(lambda state: state["frames"] >= 5)
        moving = time.perf_counter()
        await show.interrupt()
        return moving - began, time.perf_counter() - moving


def time_help(command: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "bot", command, "--help"], check=True, capture_output=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    with empty_home() as home:
        asyncio.run(time_demo(home))  # compiles, if need be
        starts, stops = zip(*(asyncio.run(time_demo(home)) for _ in range(_STARTS)), strict=True)
    helps = [time_help(name_of(command)) for group in COMMANDS.values() for command in group]
    print(f"A moving fight: {median(starts):.2f} s. Ctrl-C: {median(stops):.2f} s.")
    print(f"The slowest help: {max(helps):.2f} s.")
