"""Small studies and made-up recordings."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from agents.lab.design import Design
from agents.lab.study import run_study
from agents.lab.workers import Workers
from agents.plan import Budget, Entrant


def entrants(*names):
    return tuple(Entrant(name, budget=Budget(playouts=10)) for name in names)


def design(**changes):
    usual = {"agents": entrants("gbeai", "rsfai"), "opponents": entrants("random"), "round_seconds": 4}
    return Design(**{**usual, "rounds": 2, **changes})


@contextmanager
def one_thread():
    """Spares a test the start of a process."""
    with ThreadPoolExecutor(1) as executor:
        yield Workers(executor.submit, lambda: 1)


def study_in(folder, **changes):
    return run_study(design(**changes), folder, one_thread())


def write_recording(path, p1, p2, f=None, **header):
    """A letter is a frame: its action, standing if it is a capital and in the air if not."""
    lines = [{"format": "fightingice-trace/1", **header}]
    for letters in zip(p1, p2, strict=True):
        fighters = [
            {"state": "STAND" if each.isupper() else "AIR", "action": each.upper()} for each in letters
        ]
        lines.append({"players": fighters, "f": f})
    path.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    return path
