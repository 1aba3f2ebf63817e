"""Helpers for tests that play a round."""

import psutil

from agents.engine.views import describe_fight


class Witness:
    """An `answer` that presses scripted keys, and keeps each tick with its fights described."""

    def __init__(self, game, keys=lambda frame: (0, 0), at=None):
        """`at` holds things to do, by frame."""
        self._matchup, self._keys, self._at = game.setup.matchup, keys, at or {}
        self.ticks = []

    def __call__(self, tick):
        self.ticks.append(tick._replace(seen=self._describe(tick.seen), shown=self._describe(tick.shown)))
        self._at.get(tick.frame, lambda: None)()
        return self._keys(tick.frame)

    @property
    def frames(self):
        return [tick.frame for tick in self.ticks]

    def _describe(self, fight):
        return None if fight is None else described(fight, self._matchup)


def described(fight, matchup):
    return {"frame": int(fight.frame), **describe_fight(fight, matchup)}


def interrupt():
    raise KeyboardInterrupt


def jvms_under(process=None):
    return [
        child for child in (process or psutil.Process()).children(recursive=True) if child.name() == "java"
    ]


def have_ended(processes):
    """A zombie has ended too: in a container nobody may reap it."""
    for _ in range(200):
        _, processes = psutil.wait_procs(processes, timeout=0.1)
        if all(map(_is_zombie, processes)):
            return True
    return False


def _is_zombie(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
