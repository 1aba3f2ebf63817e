"""The paper's five agents, and the masochist. They keep the originals' habits, so as to be fair baselines."""

from collections import deque
from dataclasses import dataclass, replace

from agents.engine.commands import keys_for
from agents.engine.constants import UNSEEN_FRAMES
from agents.players.player import NO_KEYS, Observation, Seat
from agents.search import objectives
from agents.search.mcts import SearchParams
from agents.search.random_playouts import RandomPlayoutSearch

# The settings of the MctsAi that ships with FightingICE 4.5.
_MCTSAI_PARAMS = SearchParams(
    exploration=3, normalised=False, expand_after=10, max_depth=2, playout_frames=60
)
# The settings of the gBEAI that a follow-up study published.
_GBEAI_PARAMS = replace(_MCTSAI_PARAMS, exploration=0.42, normalised=True, expand_after=7, max_depth=3)


@dataclass(frozen=True)
class Variant:
    objective: objectives.Objective
    params: SearchParams = _GBEAI_PARAMS
    look_ahead: int = UNSEEN_FRAMES

    def new_search(self, seat: Seat) -> RandomPlayoutSearch:
        return RandomPlayoutSearch(
            self.params,
            seat.matchup,
            objective=self.objective,
            look_ahead=self.look_ahead,
            side=seat.side,
            seed=seat.seed,
            effort=seat.effort,
        )


MCTSAI = Variant(objectives.mctsai, _MCTSAI_PARAMS)
EAI = Variant(objectives.eai)
BEAI = Variant(objectives.beai)
GBEAI = Variant(objectives.gbeai)
RSFAI = Variant(objectives.rsfai)

# A stand-in for TOVOR, which seeks to be hit, looks 35 frames ahead and ignores the delay.
MASOCHIST = Variant(objectives.masochist, replace(_MCTSAI_PARAMS, playout_frames=35), look_ahead=0)


class PaperAgent:
    """Searches whenever it has nothing left to type, even if it cannot act, and presses nothing meanwhile."""

    def __init__(self, variant: Variant, seat: Seat) -> None:
        self._search = variant.new_search(seat)
        self._budget = seat.budget
        self._to_type: deque[int] = deque()

    def act(self, observation: Observation, f: float) -> int:
        if self._to_type:
            return self._to_type.popleft()
        if observation.seen is not None:
            action, front = self._search.decide(observation.seen, f, self._budget)
            self._to_type.extend(keys_for(action, front=front))
        return NO_KEYS
