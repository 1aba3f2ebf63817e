"""The benchmarks of whole rounds use private code, so each is run at its smallest to keep it working."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "last_line"),
    [
        ("styles --ladder --rounds 2", "rulebot-5 against rulebot-4: won 2 of 2"),
        ("strength idle,-1 --rounds 2 --playouts 20 --hp 400", "| showman | idle | -1 | 2 |"),
        ("likeness ends natural --rounds 2", "natural"),
        ("difficulty masher --nights 1 --playouts 5", "| masher | "),
        ("pairings nova-rook --rounds 1", "ROOK"),
        ("rooms lone --rounds 1", "  median length: "),
        ("belt --nights 1", "all six have fought"),
        ("ladder --fights 1", "won exchanges that gain 25 HP"),
    ],
)
def test_a_benchmark_runs_to_its_last_figure(command, last_line):
    words = [sys.executable, "-m", *f"benchmarks.{command}".split()]
    done = subprocess.run(words, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1].startswith(last_line)
