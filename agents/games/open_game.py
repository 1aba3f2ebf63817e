"""Choosing and starting the game that a plan asks for."""

from agents.games.built_in import BuiltInGame
from agents.games.fightingice.launch import check_plan
from agents.games.game import Game, Setup
from agents.plan import FightPlan


def check_setup(plan: FightPlan) -> Setup:
    """Checks the plan against its game, and starts nothing."""
    return BuiltInGame(plan).setup if plan.is_built_in else check_plan(plan).setup


def open_game(plan: FightPlan) -> Game:
    if plan.is_built_in:
        return BuiltInGame(plan)
    launch = check_plan(plan)
    # Imported here, so that nobody waits for py4j or protobuf without needing it.
    if launch.setup.rules == "4.5":
        from agents.games.fightingice.v4.game import FightingIce4

        return FightingIce4(launch)
    from agents.games.fightingice.v7.game import FightingIce7

    return FightingIce7(launch)
