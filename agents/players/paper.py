"""The paper's five agents, and the masochist. They keep the originals' habits, so as to be fair baselines."""

from collections import deque
from dataclasses import replace

from agents.engine.commands import keys_for
from agents.engine.constants import UNSEEN_FRAMES
from agents.players.player import NO_KEYS, Observation, Seat
from agents.search import objectives
from agents.search.mcts import Search, Style

# The settings of the MctsAi that ships with FightingICE 4.5.
MCTSAI = Style(
    objective=objectives.mctsai,
    exploration=3,
    normalised=False,
    expand_after=10,
    max_depth=2,
    playout_frames=60,
    look_ahead=UNSEEN_FRAMES,
)

# The settings of the gBEAI that a follow-up study published.
GBEAI = replace(
    MCTSAI, objective=objectives.gbeai, exploration=0.42, normalised=True, expand_after=7, max_depth=3
)
EAI = replace(GBEAI, objective=objectives.eai)
BEAI = replace(GBEAI, objective=objectives.beai)
RSFAI = replace(GBEAI, objective=objectives.rsfai)

# A stand-in for TOVOR, which seeks to be hit, looks 35 frames ahead and ignores the delay.
MASOCHIST = replace(MCTSAI, objective=objectives.masochist, playout_frames=35, look_ahead=0)


class PaperAgent:
    """Searches whenever it has nothing left to type, even if it cannot act, and presses nothing meanwhile."""

    def __init__(self, style: Style, seat: Seat) -> None:
        self._search = Search(style, seat.matchup, side=seat.side, seed=seat.seed, effort=seat.effort)
        self._budget = seat.budget
        self._to_type: deque[int] = deque()

    def act(self, observation: Observation, f: float) -> int:
        if self._to_type:
            return self._to_type.popleft()
        if observation.seen is not None:
            action, front = self._search.decide(observation.seen, f, self._budget)
            self._to_type.extend(keys_for(action, front=front))
        return NO_KEYS
