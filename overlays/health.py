"""The one value that each outside party (chat, the game, OBS) reports about itself."""

from dataclasses import dataclass
from typing import Literal

HealthState = Literal["starting", "ok", "degraded", "lost"]


@dataclass(frozen=True)
class Health:
    """`degraded` still works, as when chat carries on without its login. `lost` is being retried."""

    state: HealthState
    detail: str = ""  # shown on stream and in logs, so never a secret
