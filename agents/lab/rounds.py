"""Playing one round of a study. This is all that a worker does."""

import time
from contextlib import suppress
from typing import NamedTuple

from agents.engine.constants import FRAMES_PER_SECOND
from agents.errors import GameLostError
from agents.games.game import Tick
from agents.lab.design import Trial
from agents.match import Match
from agents.traces.files import End, Recording
from agents.tracking import Tracking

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
    end: End


def play(trial: Trial, record: bool = False) -> Played:
    """A real game is started for each round, and again if it is lost, so that no round affects another."""
    for _ in range(_RETRIES):
        with suppress(GameLostError):
            return _play_once(trial, record)
    return _play_once(trial, record)


def _play_once(trial: Trial, record: bool) -> Played:
    started = time.thread_time()
    plan, tracking = trial.plan, Tracking(trial.plan.agent_side)
    with Match(plan) as match:
        recording = Recording(match.trace_header()) if record else None

        def watch(tick: Tick, f: float) -> None:
            tracking.watch(tick, f)
            if recording:
                recording.add(match.trace_line(tick, f))

        result = match.play_round(1, lambda frame: trial.schedule.f_at(frame, plan.round_frames), watch)
    ends = range(FRAMES_PER_SECOND, plan.round_frames + 1, FRAMES_PER_SECOND)
    leads = tuple(int(tracking.leads[min(end, len(tracking.leads)) - 1]) for end in ends)
    scores = Scores(int(result.agent_hp), int(result.opponent_hp), round(tracking.error, 3), leads)
    return Played(scores, time.thread_time() - started, recording, "ko" if result.knockout else "time")
