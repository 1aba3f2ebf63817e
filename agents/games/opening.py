"""Choosing and starting the game that a plan asks for."""

from agents.games.booking import book
from agents.games.built_in import BuiltInGame
from agents.games.game import Game, Setup
from agents.plan import FightPlan


def settle(plan: FightPlan) -> Setup:
    """Checks the plan against its game, and starts nothing."""
    return BuiltInGame(plan).setup if plan.is_built_in else book(plan).setup


def open_game(plan: FightPlan) -> Game:
    if plan.is_built_in:
        return BuiltInGame(plan)
    booking = book(plan)
    # Imported here, so that nobody waits for py4j or protobuf without needing it.
    if booking.setup.rules == "4.5":
        from agents.games.ice4.game import FightingIce4

        return FightingIce4(booking)
    from agents.games.ice7.game import FightingIce7

    return FightingIce7(booking)
