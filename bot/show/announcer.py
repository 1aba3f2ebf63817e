"""What the bot says in chat. No text starts with a vote word or a name, lest it be taken for a command."""

import logging

from bot.crowd.parser import RulesRequest
from bot.show.events import ShowEvent
from bot.show.show import Show
from common.model import P1, TEAMS, PlayedRound, corner_of, lead_of

_log = logging.getLogger(__name__)


def announce(show: Show, event: ShowEvent) -> None:
    """A listener."""
    if isinstance(event, RulesRequest):
        text = _rules(show)
    elif isinstance(event, PlayedRound):
        _log.info("%s", text := _result(event))
    else:
        return
    for source in show.config.sources:
        source.say(text)


def _rules(show: Show) -> str:
    cheered, jeered = (corner_of(show.board.corners, team) for team in TEAMS)
    return (
        f"You steer this fight: type {cheered.word} to help {cheered.name}, or {jeered.word} to help "
        f"{jeered.name}. A vote lasts {show.crowd.tuning.window:g} seconds."
    )


def _result(played: PlayedRound) -> str:
    how = "by knock-out" if played.result.knockout else f"by {abs(lead_of(played.result.hp, P1))} HP"
    outcome = f"{played.winner.name} wins {how}" if played.winner else "a draw"
    cheers, jeers = (played.voters[team] for team in TEAMS)
    return f"Round {played.number}: {outcome}. {cheers} cheered and {jeers} jeered."
