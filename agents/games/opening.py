"""Choosing and starting the game that a plan asks for."""

from agents.games.built_in import BuiltInGame
from agents.games.game import Game
from agents.plan import FightPlan


def open_game(plan: FightPlan) -> Game:
    return BuiltInGame(plan)
