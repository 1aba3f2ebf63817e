"""The search: select, expand, play out and back up, until the budget is spent."""

import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

import numpy as np

from agents.compiling import compiled, inlined
from agents.engine.constants import P1
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on
from agents.plan import Budget, target_lead
from agents.records import Record, as_array
from agents.search.dice import Dice
from agents.search.evaluation import OBJECTIVES, evaluate
from agents.search.menus import Menu, fill_menu
from agents.search.objectives import Hp
from agents.search.playouts import Script, append, pad_at_random, play_out
from agents.search.showman.showmanship import showmanship
from agents.search.showman.sparring import Mind, prepare, spar, wake, witness
from agents.search.tree import ROOT, Tree, back_up, clear, expand, most_visited_action, select_child

_BATCH = 100  # playouts between looks at the clock: about 0.2 ms
_SHOWMAN = -1


@dataclass(frozen=True, kw_only=True)
class Style:
    """What sets one agent's search apart from another's."""

    objective: Callable[..., float]  # one of OBJECTIVES, or `showmanship`, which has its own playouts
    exploration: float  # UCB1's C
    normalised: bool
    expand_after: int  # visits
    max_depth: int
    playout_frames: int
    look_ahead: int  # frames played with no input, to make up for the delay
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


class _Workspace(Record):
    """Everything in one record, because each further argument slows the call from Python."""

    objective: int  # its place in OBJECTIVES, or _SHOWMAN
    exploration: float
    normalised: bool
    expand_after: int
    max_depth: int
    playout_frames: int
    look_ahead: int
    enough_playouts: int
    side: int
    delta: float
    dice: Dice
    matchup: Matchup
    root: Fight
    scratch: Fight
    my_script: Script
    opp_script: Script
    opp_menu: Menu
    tree: Tree
    mind: Mind  # showman's, in place of the root, the scripts and the opponent's menu


class Search:
    def __init__(self, style: Style, matchup: Matchup, *, side: int, seed: int, effort: Effort) -> None:
        self._style = style
        self._effort = effort
        work = _Workspace.zeros()
        self._work = as_array(work)
        place = _SHOWMAN if style.objective is showmanship else OBJECTIVES.index(style.objective)
        for setting, value in (asdict(style) | {"objective": place}).items():
            setattr(work, setting, value)
        work.matchup = matchup
        work.side = side
        work.dice.state = np.uint64(seed)
        if place == _SHOWMAN:
            wake(work.mind, side, seed)

    def observe(self, seen: Fight, frame: int, held_keys: int) -> None:
        """Only `showman` remembers. It calls this on every frame that it is shown, and before `decide`."""
        _observe(self._work, seen, frame, held_keys)

    def decide(self, seen: Fight, f: float, budget: Budget) -> Decision:
        started = time.thread_time()
        deadline = time.perf_counter() + budget.think_ms / 1000
        front = _plant(self._work, seen, -target_lead(f))
        playouts = budget.playouts or _BATCH
        action = _grow(self._work, playouts)
        enough = budget.playouts or self._style.enough_playouts
        while playouts < enough and time.perf_counter() < deadline:
            action = _grow(self._work, _BATCH)
            playouts += _BATCH
        self._effort.decisions += 1
        self._effort.playouts += playouts
        self._effort.frames += playouts * self._style.playout_frames
        self._effort.cpu_seconds += time.thread_time() - started
        return Decision(action, front)


@compiled
def _observe(works: Sequence[_Workspace], seen: Fight, frame: int, held_keys: int) -> None:
    witness(works[0].mind, works[0].matchup, seen, frame, held_keys)


@compiled
def _plant(works: Sequence[_Workspace], seen: Fight, delta: float) -> bool:
    work = works[0]
    work.delta = delta
    if work.objective == _SHOWMAN:
        front = prepare(work.mind, work.matchup, seen, -delta, work.tree.menu, work.dice)
    else:
        front = _look_ahead(work, seen)
    clear(work.tree)
    expand(work.tree, ROOT, work.dice)
    return front


@inlined
def _look_ahead(work: _Workspace, seen: Fight) -> bool:
    copy_fight(seen, work.root)
    play_out(work.root, work.matchup, work.my_script, work.opp_script, work.look_ahead)  # both are empty
    me, opp = fighter_on(work.root, work.side), fighter_on(work.root, 1 - work.side)
    fill_menu(work.tree.menu, me, character_on(work.matchup, work.side))
    fill_menu(work.opp_menu, opp, character_on(work.matchup, 1 - work.side))
    return me.front


@compiled
def _grow(works: Sequence[_Workspace], playouts: int) -> int:
    work = works[0]
    for _ in range(playouts):
        leaf = _descend(work)
        score = _spar(work, leaf) if work.objective == _SHOWMAN else _simulate(work)
        back_up(work.tree, leaf, score)
    return most_visited_action(work.tree)


@inlined
def _descend(work: _Workspace) -> int:
    """Finds the leaf to play out, and writes the path to it into the agent's script."""
    tree, index = work.tree, ROOT
    for _ in range(work.max_depth):
        if tree.nodes[index].first_child == 0:
            if tree.nodes[index].visits < work.expand_after:
                break
            expand(tree, index, work.dice)
        index = select_child(tree, index, work.exploration, work.normalised)
        append(work.my_script, tree.menu.actions[tree.nodes[index].choice])
    return index


@inlined
def _simulate(work: _Workspace) -> float:
    pad_at_random(work.my_script, work.tree.menu, work.dice)
    pad_at_random(work.opp_script, work.opp_menu, work.dice)
    copy_fight(work.root, work.scratch)
    mine, theirs = work.my_script, work.opp_script
    p1_script, p2_script = (mine, theirs) if work.side == P1 else (theirs, mine)
    play_out(work.scratch, work.matchup, p1_script, p2_script, work.playout_frames)
    return evaluate(work.objective, _hp(work.root, work.side), _hp(work.scratch, work.side), work.delta)


@inlined
def _spar(work: _Workspace, leaf: int) -> float:
    opening, trial = work.my_script.actions[0], work.tree.nodes[leaf].visits
    work.my_script.count = 0
    return spar(work.mind, work.matchup, opening, trial, work.playout_frames)


@inlined
def _hp(fight: Fight, side: int) -> Hp:
    return Hp(fighter_on(fight, side).hp, fighter_on(fight, 1 - side).hp)
