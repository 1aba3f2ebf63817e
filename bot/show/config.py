"""All that makes one show differ from another. `demo`, `live` and `replay` each fill one in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from bot.chat.events import ChatSource
from bot.crowd.parser import ChatParser
from bot.logs.playback import Excerpt
from bot.settings.show import ShowSettings
from bot.show.schedule import Schedule
from common.model import TEAMS, ShowKind, Tuning, corner_of


@dataclass(frozen=True, kw_only=True)
class ShowConfig:
    kind: ShowKind
    channel: str  # or the replayed log's name; empty in a rehearsal
    schedule: Schedule
    tuning: Tuning  # at the start
    parser: ChatParser
    given: dict[str, str]  # the settings that the user gave, as text; never a secret
    record: Path | None
    sources: Sequence[ChatSource] = ()
    replay: Excerpt | None = None

    @classmethod
    def from_settings(
        cls, settings: ShowSettings, kind: ShowKind, *, channel: str = "", speed: float = 1
    ) -> Self:
        """Without its chat, which the caller adds. An infinite `speed` means no real time."""
        given = settings.given()
        if 1 < speed < math.inf and "think_ms" not in given:  # it keeps its share of a shorter frame
            settings = settings.model_copy(update={"think_ms": settings.think_ms / speed})
        parser = settings.chat_parser()
        schedule = Schedule(
            fight=replace(settings.plan(in_show=True), speed=None if speed == math.inf else speed),
            rounds=settings.rounds,
            break_seconds=settings.break_seconds,
            words={team: parser.words.shown(team) for team in TEAMS},
            agent_name=settings.agent_name,
            opponent_name=settings.opponent_name,
            crowd_backs=settings.crowd_backs,
        )
        cheered = corner_of(schedule.first_round.corners, "cheer")
        return cls(
            kind=kind,
            channel=channel,
            schedule=schedule,
            tuning=replace(Tuning(backs=cheered.role), **settings.chosen_tuning()),
            parser=parser,
            given=given,
            record=settings.record,
        )
