"""How long OBS has been streaming and recording, by which a report times its moments."""

import time
from contextlib import suppress

from common.model import ClockName
from overlays.obs.client import Obs, RefusedError

Starts = dict[ClockName, float]  # of the clocks that run, by this computer's monotonic one

_REQUESTS: dict[ClockName, str] = {"stream": "GetStreamStatus", "recording": "GetRecordStatus"}
_DRIFT_SECONDS = 2


def read_starts(obs: Obs, before: Starts) -> Starts:
    """A start stays as it was, unless a pause or dropped frames have moved it."""
    starts: Starts = {}
    for clock, request in _REQUESTS.items():
        with suppress(RefusedError):
            status = obs.call(request)
            if status.get("outputActive") and not status.get("outputPaused"):
                start = time.monotonic() - status["outputDuration"] / 1000
                is_as_before = clock in before and abs(start - before[clock]) < _DRIFT_SECONDS
                starts[clock] = before[clock] if is_as_before else start
    return starts
