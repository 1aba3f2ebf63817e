"""A ladder that is driven by hand. Its fighters do just as they are told."""

from unittest.mock import patch

from bot.fight.messages import FramePlayed
from bot.formats.calls import BEATEN_BY
from common.model import RoundResult
from tests.bot.show.shows import begin, chat, state


def enter(show):
    if show.board.phase == "fight":
        return
    while show.stages.current != "fight" and not show.stages.holds:
        show.advance(show.time + 1)
    begin(show)
    show.rounds.follow(FramePlayed(100, show.board.hp, 0, None))
    show.advance(show.time + 0.1)


def reveal(show):
    number = state(show)["call"]["number"]
    while not (show.calls.exchanges and show.calls.exchanges[-1].number == number):
        show.advance(show.time + 1)
    return show.calls.exchanges[-1]


def exchange(show, **calls):
    """The boss attacks."""
    chat(show, **calls)
    with patch("bot.show.calls.rivals_move", return_value="attack"):
        return reveal(show)


def fight(show, outcome, viewer="ann"):
    """With no outcome, nobody calls."""
    enter(show)
    calls = {viewer: f"!{BEATEN_BY['attack'] if outcome == 'won' else 'throw'}"} if outcome else {}
    while not (verdict := exchange(show, **calls).verdict):
        pass
    show.rounds.end_round(RoundResult((90, 0) if verdict == "won" else (0, 90), 4000, knockout=True))
