"""Running a study: hand out the rounds still to be played, and store their results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path

from agents.lab.design import Design, Trial
from agents.lab.store import Study, appending, claim_study
from agents.lab.trials import Played, play
from agents.lab.workers import Workers
from agents.match import prepare
from common.errors import SettingsError

_QUEUED_PER_WORKER = 8  # enough that nobody idles behind one slow round


def run_study(
    design: Design,
    folder: Path,
    workers: AbstractContextManager[Workers],
    progress: Callable[[int], None] = lambda done: None,
) -> Study:
    """`workers` is entered only if rounds are left to play. `progress` is told how many are stored."""
    for trial in islice(design.trials(), 0, design.conditions, len(design.schedules)):  # each pairing
        prepare(trial.plan, has_keyboard=False)  # here, or every worker would compile for itself
    with claim_study(folder, design) as study:
        done = sum(1 for _ in study.rows())
        progress(done)
        if done < design.total:
            _check_unchanged(study)
            with workers as started, appending(study) as append:
                for trial, played in _play_in_order(design, islice(design.trials(), done, None), started):
                    append(trial, played)
                    done += 1
                    progress(done)
    return study


def _play_in_order(
    design: Design, trials: Iterable[Trial], workers: Workers
) -> Iterator[tuple[Trial, Played]]:
    """Only a few rounds for each worker are out at a time, which is what bounds the memory."""
    waiting: deque[tuple[Trial, Future[Played]]] = deque()
    for trial in trials:
        record = design.is_showcase(trial) and not trial.is_repeatable
        waiting.append((trial, workers.submit(play, trial, record)))
        while len(waiting) > _QUEUED_PER_WORKER * workers.size():
            oldest, future = waiting.popleft()
            yield oldest, future.result()
    for oldest, future in waiting:
        yield oldest, future.result()


def _check_unchanged(study: Study) -> None:
    """Equal settings are not enough: a character's file may have been edited, or a player improved."""
    for trial, scores in islice(study.rows(), 0, study.design.conditions, len(study.design.schedules)):
        if trial.is_repeatable and play(trial).scores != scores:
            raise SettingsError(
                f"The rounds in {study.folder} no longer come out as they did, so the characters' files or "
                "crowdfight itself must have changed. Restore them, or give --out another folder."
            )
