"""Playing one round of a study. This is all that a worker does."""

import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from agents.engine.constants import FRAMES_PER_SECOND
from agents.lab.design import Trial
from agents.match import Match
from agents.traces.recording import Recording
from agents.tracking import Tracking
from common.errors import GameLostError

_RETRIES = 2


class Scores(NamedTuple):
    agent_hp: int
    opponent_hp: int
    error: float  # the mean distance of the lead from the target, over all frames
    leads: tuple[int, ...]  # at the end of each second. After a knock-out the last one stands


class Played(NamedTuple):
    scores: Scores
    cpu_seconds: float
    recording: Recording | None


def play(trial: Trial, record: bool = False) -> Played:
    """A real game is started for each round, and again if it is lost, so that no round affects another."""
    for _ in range(_RETRIES):
        with suppress(GameLostError):
            return _play_once(trial, record)
    return _play_once(trial, record)


def _play_once(trial: Trial, record: bool) -> Played:
    started = time.thread_time()
    plan, tracking = trial.plan, Tracking(trial.plan.agent_side)
    recordings: list[Recording] = []
    with Match(plan, record=recordings.append if record else None) as match:
        f_at = partial(trial.schedule.f_at, round_frames=plan.round_frames)
        result = match.play_round(1, f_at, tracking.watch)
    ends = range(FRAMES_PER_SECOND, plan.round_frames + 1, FRAMES_PER_SECOND)
    leads = tuple(int(tracking.leads[min(end, len(tracking.leads)) - 1]) for end in ends)
    side = plan.agent_side
    scores = Scores(result.hp[side], result.hp[1 - side], round(tracking.error, 3), leads)
    return Played(scores, time.thread_time() - started, next(iter(recordings), None))
