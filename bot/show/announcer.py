"""What the bot says in chat. No text starts with a vote word or a name, lest it be taken for a command."""

import logging

from bot.crowd.requests import Refusal, RulesRequest
from bot.show.events import ShowEvent
from bot.show.scoreboard import Scoreboard
from bot.show.show import Show
from common.model import P1, TEAMS, PlayedRound, corner_of, lead_of

_log = logging.getLogger(__name__)

_REFUSALS = {
    "unknown": "The orders are start, hold, skip, newscore, pause, resume, reset, pin, hide and unhide.",
    "pin": "A pin needs a side, and a share from 0 to 100, as in: !fight pin cheer 50",
    "idle": "There is nothing for that order to do just now.",
    "nobody": "Nobody by that name has voted here.",
}


def announce(show: Show, event: ShowEvent) -> None:
    """A listener."""
    if isinstance(event, RulesRequest):
        text = _rules(show)
    elif isinstance(event, Refusal):
        text = _REFUSALS[event.reason]
    elif isinstance(event, PlayedRound):
        _log.info("%s", text := _result(event, show.board.contest.rounds) + _match(show.board))
    else:
        return
    for source in show.config.sources:
        source.say(text)


def _rules(show: Show) -> str:
    cheered, jeered = (corner_of(show.board.invited, team) for team in TEAMS)
    tuning = show.crowd.tuning
    lasts = "for the round" if tuning.per_round else f"{tuning.window:g} seconds"
    hype = " Vote again to charge their ultimate." if show.board.has_hype else ""
    return (
        f"You steer this fight: type {cheered.word} to help {cheered.name}, or {jeered.word} to help "
        f"{jeered.name}. A vote lasts {lasts}.{hype}"
    )


def _result(played: PlayedRound, number: int) -> str:
    how = "by knock-out" if played.result.knockout else f"by {abs(lead_of(played.result.hp, P1))} HP"
    outcome = f"{played.winner.name} wins {how}" if played.winner else "a draw"
    cheers, jeers = (played.voters[team] for team in TEAMS)
    return f"Round {number}: {outcome}. {cheers} cheered and {jeers} jeered."


def _match(board: Scoreboard) -> str:
    contest = board.contest
    turned = " An ultimate turned it." if board.upset == "ultimate" else ""
    if not contest.is_match_over:
        return turned
    return f"{turned} That wins {contest.result(0).winner} the {contest.bout.prize}."
