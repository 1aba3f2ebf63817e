"""All that makes one show differ from another. `demo`, `live` and `replay` each fill one in."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from agents.fighters import fighter_names
from agents.plan import Budget, Entrant
from bot.chat.source import ChatSource
from bot.crowd.parser import ChatParser
from bot.crowd.words import words_for
from bot.fight.messages import RoundPlan
from bot.records.logs.playback import Excerpt
from bot.settings.fight import PlayerSettings
from bot.settings.show import ShowSettings
from bot.show.schedule import Schedule
from common.errors import SettingsError
from common.model import TEAMS, ShowKind, Sound, SupportKind, Tuning, corner_of

# With none of these settings, `demo` shows all that a show can do.
_WHO_FIGHTS_HOW_LONG = {
    *PlayerSettings.model_fields,
    "opponent_name",
    "agent_name",
    "opponent_character",
    "rounds",
    "round_seconds",
    "first_to",
    "tournament",
}


@dataclass(frozen=True, kw_only=True)
class ShowConfig:
    kind: ShowKind
    channel: str  # or the replayed log's name; empty in a rehearsal
    schedule: Schedule
    rounds: int | None  # None is endless
    break_seconds: float  # on the show's clock
    # These five are as at the start.
    first_to: int
    is_tournament: bool
    waits: bool
    tuning: Tuning
    sound: Sound
    needs_air: bool  # it fights only while its scene is on air
    for_researchers: bool
    thanks_for: frozenset[SupportKind]
    parser: ChatParser
    given: dict[str, str]  # the settings that the user gave, as text; never a secret
    record: Path | None
    sources: Sequence[ChatSource] = ()
    replay: Excerpt | None = None

    @property
    def first_round(self) -> RoundPlan:
        return _first_round(self.schedule, self.is_tournament)

    @classmethod
    def from_settings(
        cls, settings: ShowSettings, kind: ShowKind, *, channel: str = "", speed: float = 1
    ) -> Self:
        """Without its chat, which the caller adds. An infinite `speed` means no real time."""
        given = settings.given()
        if 1 < speed < math.inf and "think_ms" not in given:  # it keeps its share of a shorter frame
            settings = settings.model_copy(update={"think_ms": settings.think_ms / speed})
        parser = settings.chat_parser()
        fight = replace(settings.plan(in_show=True), speed=None if speed == math.inf else speed)
        schedule = Schedule(
            fight=fight,
            words={team: parser.words.shown(team) for team in TEAMS},
            unsteered_budget=Budget(playouts=settings.opponent_playouts),
            agent_name=settings.agent_name,
            opponent_name=settings.opponent_name,
            person_name=settings.person_name,
            crowd_backs=settings.crowd_backs,
            entries=settings.entrants or (),
            allows_hype=not settings.no_hype,
            fighter_names=fighter_names(fight.characters) if fight.is_built_in else {},
        )
        is_plain_demo = kind == "rehearsal" and not given.keys() & _WHO_FIGHTS_HOW_LONG
        is_tournament = settings.tournament or bool(settings.entrants) or is_plain_demo
        fighters = schedule.entrants(schedule.first_players, {}, is_tournament=is_tournament)
        if is_tournament and not Entrant(fighters[-2].player).is_ours:
            raise SettingsError(
                "A tournament has room for one person or Java AI. Take the others out of --entrants."
            )
        parser.add_fighter_words(word for fighter in fighters for word in words_for(fighter.name))
        cheered = corner_of(_first_round(schedule, is_tournament).corners, "cheer")
        return cls(
            kind=kind,
            channel=channel,
            schedule=schedule,
            rounds=settings.rounds,
            break_seconds=settings.break_seconds,
            first_to=settings.first_to,
            is_tournament=is_tournament,
            waits=settings.wait,
            tuning=replace(Tuning(backs=cheered.role, per_round=True), **settings.chosen_tuning()),
            sound=Sound(settings.effects_volume, settings.crowd_volume, settings.music_volume, settings.mute),
            needs_air=settings.on_air_only,
            for_researchers=settings.research,
            thanks_for=settings.thanks_for(),
            parser=parser,
            given=given,
            record=settings.record,
        )


def _first_round(schedule: Schedule, is_tournament: bool) -> RoundPlan:
    first, second, *_ = schedule.entrants(schedule.first_players, {}, is_tournament=is_tournament)
    return schedule.round_of((first, second), number=1, in_tournament=is_tournament)
