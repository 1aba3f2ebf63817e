"""A round's moments as it is played, as they would be read from its recording."""

from typing import Any

from agents.engine.constants import Action, State
from agents.games.game import Tick
from agents.lab.game_logs import Moment
from common.model import Pair

_STATES, _ACTIONS = [state.name for state in State], [action.name for action in Action]


class Moments:
    """Give its `watch` to `Match.play_round`."""

    def __init__(self) -> None:
        self.sides: Pair[list[Moment]] = [], []

    def watch(self, tick: Tick, _f: float) -> None:
        shown: Any = tick.shown  # NumPy finds a field far sooner by index than as an attribute
        if shown is not None:
            for moments, fighter, keys in zip(self.sides, (shown["p1"], shown["p2"]), tick.keys, strict=True):
                hp, energy, x, y = (int(fighter[name]) for name in ("hp", "energy", "x", "y"))
                state, action = _STATES[fighter["state"]], _ACTIONS[fighter["action"]]
                moments.append(Moment(state, action, hp, energy, x, y, bool(fighter["front"]), keys))
