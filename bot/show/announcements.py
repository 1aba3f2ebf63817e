"""What the bot says in chat. No text starts with a vote word or a name, lest it be taken for a command."""

from bot.journal.entries import RoundResult
from overlays.snapshot import Cast, Voting


def rules(voting: Voting, cast: Cast) -> str:
    cheered, jeered = cast.agent_name, cast.opponent_name
    if voting.cheer_helps == "opponent":
        cheered, jeered = jeered, cheered
    return (
        f"You steer this fight: type {voting.cheer_word} to help {cheered}, or {voting.jeer_word} to help "
        f"{jeered}. A vote lasts {voting.window:g} seconds."
    )


def verdict(result: RoundResult, cast: Cast) -> str:
    winner = cast.agent_name if result.winner == "agent" else cast.opponent_name
    how = "by knock-out" if result.knockout else f"by {abs(result.agent_hp - result.opponent_hp)} HP"
    outcome = f"{winner} wins {how}" if result.winner else "a draw"
    return f"Round {result.number}: {outcome}. {result.cheers} cheered and {result.jeers} jeered."
