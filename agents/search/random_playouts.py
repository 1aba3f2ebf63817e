"""The paper's playouts: the tree's actions, then random ones, with no keys, and an objective at the end."""

from collections.abc import Sequence
from typing import Annotated

from agents.compiling import compiled, inlined
from agents.engine.actions import request_action
from agents.engine.frame import advance
from agents.engine.state import Character, Fight, Fighter, Matchup, character_on, copy_fight, fighter_on
from agents.records import Byte, Record, as_array
from agents.search.mcts import Effort, Mcts, Search, SearchParams, playout_loop, start_tree
from agents.search.menus import Menu, any_of, fill_menu
from agents.search.objectives import OBJECTIVES, Hp, Objective, evaluate
from agents.search.rng import Rng
from common.model import P1

SCRIPT_LENGTH = 5


class Script(Record):
    """Actions that one side starts in turn, each as soon as it can."""

    count: Byte
    played: Byte
    actions: Annotated[list[Byte], SCRIPT_LENGTH]


class _Workspace(Record):
    """Everything in one record, because each further argument slows the call from Python."""

    objective: int  # its place in OBJECTIVES
    look_ahead: int
    side: int
    delta: float
    matchup: Matchup
    root: Fight
    scratch: Fight
    my_script: Script
    opp_script: Script
    opp_menu: Menu
    mcts: Mcts


class RandomPlayoutSearch(Search):
    """`look_ahead` frames are first played with no input, to make up for the delay."""

    def __init__(
        self,
        params: SearchParams,
        matchup: Matchup,
        *,
        objective: Objective,
        look_ahead: int,
        side: int,
        seed: int,
        effort: Effort,
    ) -> None:
        work = _Workspace.zeros()
        super().__init__(work.mcts, params, seed=seed, effort=effort)
        work.objective, work.look_ahead = OBJECTIVES.index(objective), look_ahead
        work.matchup, work.side = matchup, side
        self._work = as_array(work)

    def _set_root(self, seen: Fight, target: float) -> bool:
        return _set_root(self._work, seen, -target)

    def _run_playouts(self, playouts: int) -> int:
        return _run_playouts(self._work, playouts)


@compiled
def _set_root(works: Sequence[_Workspace], seen: Fight, delta: float) -> bool:
    work = works[0]
    work.delta = delta
    copy_fight(seen, work.root)
    play_out(work.root, work.matchup, work.my_script, work.opp_script, work.look_ahead)  # both are empty
    me, opp = fighter_on(work.root, work.side), fighter_on(work.root, 1 - work.side)
    fill_menu(work.mcts.tree.menu, me, character_on(work.matchup, work.side))
    fill_menu(work.opp_menu, opp, character_on(work.matchup, 1 - work.side))
    start_tree(work.mcts)
    return me.front


@inlined
def _score_leaf(work: _Workspace, leaf: int) -> float:
    mcts, mine, theirs = work.mcts, work.my_script, work.opp_script
    for step in range(mcts.depth):
        _append(mine, mcts.path[step])
    pad_at_random(mine, mcts.tree.menu, mcts.rng)
    pad_at_random(theirs, work.opp_menu, mcts.rng)
    copy_fight(work.root, work.scratch)
    p1_script, p2_script = (mine, theirs) if work.side == P1 else (theirs, mine)
    play_out(work.scratch, work.matchup, p1_script, p2_script, mcts.playout_frames)
    return evaluate(work.objective, _hp(work.root, work.side), _hp(work.scratch, work.side), work.delta)


_loop = playout_loop(_score_leaf)


@compiled
def _run_playouts(works: Sequence[_Workspace], playouts: int) -> int:
    return _loop(works[0].mcts, works[0], playouts)


@inlined
def _hp(fight: Fight, side: int) -> Hp:
    return Hp(fighter_on(fight, side).hp, fighter_on(fight, 1 - side).hp)


@inlined
def _append(script: Script, action: int) -> None:
    script.actions[script.count] = action
    script.count += 1


@inlined
def pad_at_random(script: Script, menu: Menu, rng: Rng) -> None:
    while script.count < SCRIPT_LENGTH:
        _append(script, any_of(menu, rng))


@inlined
def play_out(fight: Fight, matchup: Matchup, p1_script: Script, p2_script: Script, frames: int) -> None:
    """Uses up both scripts."""
    for _ in range(frames):
        _follow(p1_script, fight.p1, matchup.p1)
        _follow(p2_script, fight.p2, matchup.p2)
        advance(fight, matchup)
    p1_script.count = p1_script.played = p2_script.count = p2_script.played = 0


@inlined
def _follow(script: Script, fighter: Fighter, character: Character) -> None:
    if (fighter.control or fighter.hit_confirm) and script.played < script.count:
        could_act = fighter.control
        started = request_action(fighter, character, script.actions[script.played])
        if started or could_act:  # an action that can no longer be paid for is passed over
            script.played += 1
