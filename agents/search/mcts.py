"""The search: select, expand, play out and back up, until the budget is spent.

It knows no player. Each brings its own root and its own playout, as a subclass of `Search`.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Annotated, NamedTuple, TypeVar

import numpy as np

from agents.compiling import inlined
from agents.engine.state import Fight
from agents.plan import Budget
from agents.records import Byte, Record
from agents.search.rng import Rng
from agents.search.tree import (
    MAX_DEPTH,
    ROOT,
    Tree,
    back_up,
    clear,
    expand,
    most_visited_action,
    select_child,
)
from common.model import target_lead

_BATCH = 100  # playouts between looks at the clock: about 0.2 ms

_Workspace = TypeVar("_Workspace", bound=Record)


@dataclass(frozen=True, kw_only=True)
class SearchParams:
    exploration: float  # UCB1's C
    normalised: bool
    expand_after: int  # visits
    max_depth: int
    playout_frames: int
    enough_playouts: int = 2**31 - 1  # more would not help, so it stops before its time is up


@dataclass
class Effort:
    """Running totals over many searches."""

    decisions: int = 0
    playouts: int = 0
    frames: int = 0
    cpu_seconds: float = 0.0


class Decision(NamedTuple):
    action: int
    front: bool  # the facing to type it for


class Mcts(Record):
    """A search as compiled code sees it. It starts with the fields of SearchParams."""

    exploration: float
    normalised: bool
    expand_after: int
    max_depth: int
    playout_frames: int
    enough_playouts: int
    rng: Rng
    tree: Tree
    # The actions from the root to the leaf that is being played out.
    depth: int
    path: Annotated[list[Byte], MAX_DEPTH]


class Search(ABC):
    def __init__(self, mcts: Mcts, params: SearchParams, *, seed: int, effort: Effort) -> None:
        self._params = params
        self._effort = effort
        for name, value in asdict(params).items():
            setattr(mcts, name, value)
        mcts.rng.state = np.uint64(seed)

    def decide(self, seen: Fight, f: float, budget: Budget) -> Decision:
        started = time.thread_time()
        deadline = time.perf_counter() + budget.think_ms / 1000
        front = self._set_root(seen, target_lead(f))
        playouts = budget.playouts or _BATCH
        action = self._run_playouts(playouts)
        enough = budget.playouts or self._params.enough_playouts
        while playouts < enough and time.perf_counter() < deadline:
            action = self._run_playouts(_BATCH)
            playouts += _BATCH
        self._effort.decisions += 1
        self._effort.playouts += playouts
        self._effort.frames += playouts * self._params.playout_frames
        self._effort.cpu_seconds += time.thread_time() - started
        return Decision(action, front)

    @abstractmethod
    def _set_root(self, seen: Fight, target: float) -> bool:
        """Fill the tree's menu and call `start_tree`. Returns the fighter's facing."""

    @abstractmethod
    def _run_playouts(self, playouts: int) -> int:
        """Returns the best action so far."""


@inlined
def start_tree(mcts: Mcts) -> None:
    clear(mcts.tree)
    expand(mcts.tree, ROOT, mcts.rng)


def playout_loop(play_out: Callable[[_Workspace, int], float]) -> Callable[[Mcts, _Workspace, int], int]:
    """The search, built around a function that scores a leaf. Numba could not cache that as an argument."""

    @inlined
    def run_playouts(mcts: Mcts, work: _Workspace, playouts: int) -> int:
        for _ in range(playouts):
            leaf = _descend(mcts)
            back_up(mcts.tree, leaf, play_out(work, leaf))
        return most_visited_action(mcts.tree)

    return run_playouts


@inlined
def _descend(mcts: Mcts) -> int:
    """Finds the leaf to play out, and notes the path to it."""
    tree, index = mcts.tree, ROOT
    mcts.depth = 0
    for _ in range(mcts.max_depth):
        if tree.nodes[index].first_child == 0:
            if tree.nodes[index].visits < mcts.expand_after:
                break
            expand(tree, index, mcts.rng)
        index = select_child(tree, index, mcts.exploration, mcts.normalised)
        mcts.path[mcts.depth] = tree.menu.actions[tree.nodes[index].choice]
        mcts.depth += 1
    return index
