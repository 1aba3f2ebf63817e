"""Opening a show: its listeners, and what it takes over from before a restart."""

import logging
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from agents.fighters import characters_of
from agents.traces.recording import RecordingFolder
from bot.chat.simulated import SimulatedChat
from bot.crowd.events import Pin, Retune
from bot.crowd.requests import HoldFight, NewScore
from bot.fight.messages import FramePlayed
from bot.records.journal.entries import Start
from bot.records.journal.resuming import Earlier
from bot.records.journal.writer import Journal
from bot.show.announcer import announce
from bot.show.commands import CHOICES, ChooseCharacter, ChooseCrowd, ChooseFormat, SetSound
from bot.show.config import ShowConfig
from bot.show.events import ShowEvent
from bot.show.show import Show
from common.model import Role, Tuning, corner_of, lead_of, side_of

_log = logging.getLogger(__name__)

_TUNABLE = ("window", "quorum", "gain")
_SOUND_SETTINGS = {
    "effects": "effects_volume",
    "crowd": "crowd_volume",
    "music": "music_volume",
    "muted": "mute",
}
_CHARACTER_SETTINGS: dict[Role, set[str]] = {
    "agent": {"character"},
    "opponent": {"character", "opponent_character"},
}


def start_journal(config: ShowConfig) -> Journal:
    """Returns at once: the journal finds its file in a thread."""
    fight = config.schedule.fight
    corners = config.first_round.corners
    agent, opponent = corner_of(corners, "agent"), corner_of(corners, "opponent")
    start = Start(
        time=0.0,
        utc=datetime.now(UTC),
        source=config.kind,
        channel=config.channel,
        tuning=config.tuning,
        agent_name=agent.name,
        opponent_name=opponent.name,
        cheer_word=config.schedule.words["cheer"],
        jeer_word=config.schedule.words["jeer"],
        settings={**config.given, "agent": agent.player, "opponent": opponent.player, "seed": fight.seed},
        first_to=config.first_to,
        tournament=config.is_tournament,
    )
    return Journal(start, agent_side=fight.agent_side)


def open_show(config: ShowConfig, journal: Journal) -> Show:
    """This waits for the disk, so keep it off the event loop."""
    earlier = journal.earlier()
    show = Show(config, earlier.rounds, earlier.next_number)
    show.listeners += [journal.write, partial(announce, show)]
    show.listeners += [
        partial(_tell_room, show, each) for each in config.sources if isinstance(each, SimulatedChat)
    ]
    if config.replay:
        journal.write(config.replay.clock)
    if show.crowd.tuning != config.tuning:  # the match that it resumes gives the cheers to the other corner
        journal.write(Retune(show.time, show.crowd.tuning))
    if resumed := list(_resume(show, earlier)):
        _log.info("Resumed from before the restart: %s.", "; ".join(resumed))
    if config.record:  # only now, so that a refusal leaves what was resumed in the journal
        RecordingFolder(config.record).check()
    return show


def _resume(show: Show, earlier: Earlier) -> Iterator[str]:
    """Makes the live changes again, except to a setting that is given now. Yields a phrase for each."""
    yield from _resume_lineup(show, earlier)
    if earlier.tuning and (tuned := _tuned(earlier.tuning, show.config.given)):
        show.apply(Retune(show.time, tuning := replace(show.crowd.tuning, **tuned)))
        values = vars(tuning) | {
            "window": "round" if tuning.per_round else f"{tuning.window:g}",
            "gain": f"{tuning.gain:g}",
        }
        yield ", ".join(f"{name} {values[name]}" for name in _TUNABLE if name in tuned)
    if earlier.sound:
        kept = {
            part: getattr(earlier.sound, part)
            for part, name in _SOUND_SETTINGS.items()
            if name not in show.config.given
        }
        if (sound := replace(show.sound, **kept)) != show.sound:
            show.apply(SetSound(show.time, sound))
            yield "the mute" if sound.muted else "the volumes"
    if hold := earlier.hold:
        show.apply(replace(hold, time=show.time))
        what = (
            f"the pin on {hold.team} at {hold.percent}%" if isinstance(hold, Pin) else "the pause in voting"
        )
        yield f"{what}, until `!fight resume` or Open on the control page"
    if earlier.is_held:
        show.apply(HoldFight(show.time))
        yield "the hold, until `!fight start` or Start on the control page"


def _resume_lineup(show: Show, earlier: Earlier) -> Iterator[str]:
    given, lineup = show.config.given, show.lineup
    if chosen := earlier.format:
        first_to = lineup.first_to if "first_to" in given else chosen.first_to
        is_given = given.keys() & {"tournament", "entrants"}
        show.choose(
            ChooseFormat(show.time, first_to, lineup.is_tournament if is_given else chosen.tournament)
        )
    for role, player in earlier.players.items():
        if player != lineup.players[role] and role not in given and not lineup.is_tournament:
            lineup.offer(role, [player])
            show.choose(CHOICES[role](show.time, player))
            yield f"the {role} {player}"
    fight = show.config.schedule.fight
    for role, character in earlier.characters.items():
        is_free = not (given.keys() & _CHARACTER_SETTINGS[role] or lineup.is_tournament)
        if is_free and character in characters_of(fight):
            show.choose(ChooseCharacter(show.time, role, character))
            yield f"the {role}'s character {character}"
    if earlier.last_format[0] and earlier.last_format != (lineup.first_to, lineup.is_tournament):
        show.apply(NewScore(show.time))
    bracket = show.board.bracket
    if bracket.scores != ((0, 0),):
        (agent, opponent), (ours, theirs) = bracket.cast, bracket.scores[-1]
        what = "tournament" if bracket.is_tournament else "match"
        yield f"the {what}, at {agent.name} {ours} to {opponent.name} {theirs}"


def _tuned(tuning: Tuning, given: dict[str, str]) -> dict[str, Any]:
    names = [name for name in _TUNABLE if name not in given]
    return {name: getattr(tuning, name) for name in (*names, *(["per_round"] if "window" in names else []))}


def _tell_room(show: Show, chat: SimulatedChat, event: ShowEvent) -> None:
    """A simulated crowd watches the fight, as a real one would."""
    if isinstance(event, ChooseCrowd):
        chat.room = event.crowd
    elif isinstance(event, FramePlayed):
        chat.words = show.config.parser.words
        chat.cheered_lead = lead_of(event.hp, side_of(show.board.corners, "cheer"))
