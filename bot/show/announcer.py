"""What the bot says in chat. No text starts with a vote word or a name, lest it be taken for a command."""

import logging

from bot.crowd.requests import Refusal, RulesRequest
from bot.formats.contest import Contest
from bot.show.events import ShowEvent
from bot.show.scoreboard import Scoreboard
from bot.show.show import Show
from common.model import P1, TEAMS, PlayedRound, corner_of, lead_of

_log = logging.getLogger(__name__)

_REFUSALS = {
    "unknown": "The orders are start, hold, skip, newscore, pause, resume, reset, pin, hide, unhide, remove.",
    "pin": "A pin needs a side, and a share from 0 to 100, as in: !fight pin cheer 50",
    "idle": "There is nothing for that order to do just now.",
    "nobody": "Nobody by that name has voted here.",
    "unqueued": "Nobody by that name is in the queue.",
}
_BELTS = {  # with no viewer's name, since they are also logged
    "belt_taken": "The belt has a new holder!",
    "belt_defended": "The holder keeps the belt.",
    "belt_lost": "The holder is beaten, and the belt is vacant.",
    "house_won": "The house wins, and the belt stays vacant.",
    "": "Nobody called a move.",
}
_FLOORS = {
    "floor_won": "chat beats {boss}.",
    "lap_won": "chat beats {boss}, and with that the whole ladder! The next lap is harder.",
    "life_lost": "{boss} wins. Lives left: {lives}.",
    "run_over": "{boss} ends the run. A new one starts at floor 1.",
    "": "nobody called a move, so nothing is lost. Type !attack, !block or !throw to play.",
}


def announce(show: Show, event: ShowEvent) -> None:
    """A listener."""
    if isinstance(event, RulesRequest):
        text = _rules(show)
    elif isinstance(event, Refusal):
        text = _REFUSALS[event.reason]
    elif isinstance(event, PlayedRound):
        contest = show.board.contest
        if event.is_for_belt:
            text = f"{_BELTS[event.news]} Type !join to fight."
        else:
            text = (
                _floor(event, contest) if event.floor else _result(event, contest.rounds) + _match(show.board)
            )
        _log.info("%s", text)
    else:
        return
    for source in show.config.sources:
        source.say(text)


def _rules(show: Show) -> str:
    cheered, jeered = (corner_of(show.board.invited, team) for team in TEAMS)
    if show.ringside.is_for_belt:
        return (
            "Type !join for a fighter of your own, or choose its look: !join red witch. Winner stays on. "
            f"On your turn, type a move's number. Others can help with {cheered.word} or {jeered.word}."
        )
    if show.calls.rival:
        return (
            f"Call the next move against {jeered.name}: type !attack, !block or !throw. "
            "Block beats attack, throw beats block, and attack beats throw. A hint may be a bluff."
        )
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


def _floor(played: PlayedRound, contest: Contest) -> str:
    card, boss = contest.format.card(contest.wins), corner_of(played.corners, "opponent").name
    return f"Floor {played.floor}: " + _FLOORS[card["news"]].format(boss=boss, lives=card["lives"])


def _match(board: Scoreboard) -> str:
    contest = board.contest
    turned = " An ultimate turned it." if board.upset == "ultimate" else ""
    if not contest.is_match_over:
        return turned
    return f"{turned} That wins {contest.result(0).winner} the {contest.bout.prize}."
