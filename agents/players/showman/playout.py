"""The playouts of `showman`: a guess at the present, an opening typed as keys, then the rollout policy."""

from collections.abc import Sequence

from agents.compiling import compiled, inlined
from agents.engine.actions import request_action
from agents.engine.boxes import sign
from agents.engine.constants import Action, State
from agents.engine.frame import advance, take_keys
from agents.engine.inputs import KeyHistory
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on, is_over
from agents.players.player import Seat
from agents.players.showman.aim import Aim, note_own_action, take_aim
from agents.players.showman.delay import GUESSES, Present, guess_present, note_own_keys
from agents.players.showman.objective import Outcome, score
from agents.players.showman.openings import Openings, fill_openings, offer_openings, opening_of
from agents.players.showman.opponent_model import (
    OpponentModel,
    begin_playout,
    distance,
    imitate,
    learn_habits,
)
from agents.players.showman.rollout_policy import rollout_action
from agents.records import Byte, Record, as_array
from agents.search.mcts import Mcts, Search, SearchParams, playout_loop, start_tree
from agents.search.rng import Rng, branch


class Memory(Record):
    """All that `showman` remembers, and the room for its search."""

    matchup: Matchup
    mcts: Mcts
    side: Byte
    openings: Openings
    model: OpponentModel
    present: Present
    aim: Aim
    # In the decision under way.
    front: bool
    decision_rng: Rng
    # In the playout under way.
    rng: Rng
    keys: KeyHistory
    fight: Fight


class ShowmanSearch(Search):
    def __init__(self, params: SearchParams, seat: Seat) -> None:
        memory = Memory.zeros()
        super().__init__(memory.mcts, params, seed=seat.seed, effort=seat.effort)
        memory.matchup = seat.matchup
        memory.side, memory.model.side = seat.side, 1 - seat.side
        memory.aim.coin = 1 if seat.seed % 2 else -1
        fill_openings(memory.openings)
        self._memory = as_array(memory)

    def observe(self, seen: Fight, frame: int, held_keys: int) -> None:
        """Call this on every frame that is shown, and before `decide`."""
        _observe(self._memory, seen, frame, held_keys)

    def _set_root(self, seen: Fight, target: float) -> bool:
        return _set_root(self._memory, seen, target)

    def _run_playouts(self, playouts: int) -> int:
        return _run_playouts(self._memory, playouts)


@compiled
def _observe(memories: Sequence[Memory], seen: Fight, frame: int, held_keys: int) -> None:
    memory = memories[0]
    note_own_keys(memory.present, frame, held_keys)
    learn_habits(memory.model, seen, memory.matchup)
    note_own_action(memory.aim, seen, memory.matchup, memory.side)


@compiled
def _set_root(memories: Sequence[Memory], seen: Fight, target: float) -> bool:
    """Guesses the present and fills the menu. Returns the facing that most guesses give the agent."""
    memory = memories[0]
    matchup, menu, rng = memory.matchup, memory.mcts.tree.menu, memory.mcts.rng
    branch(rng, 0, memory.model.rng)
    branch(rng, 1, memory.decision_rng)
    guess_present(memory.present, seen, matchup, memory.model)
    facing_right, in_air, energy, lead = 0, 0, 0, 0
    for index in range(GUESSES):
        guess = memory.present.guesses[index]
        me = fighter_on(guess, memory.side)
        facing_right += me.front
        in_air += me.state == State.AIR
        energy = max(energy, me.energy)
        lead += me.hp - fighter_on(guess, 1 - memory.side).hp
    take_aim(memory.aim, target, lead / GUESSES, seen, matchup, memory.side)
    offer_openings(menu, character_on(matchup, memory.side), 2 * in_air > GUESSES, energy, memory.aim)
    memory.front = 2 * facing_right > GUESSES
    start_tree(memory.mcts)
    return memory.front


@inlined
def _score_leaf(memory: Memory, leaf: int) -> float:
    """Every opening's nth trial has the same guess and random numbers, so fewer trials tell them apart."""
    action, trial = memory.mcts.path[0], memory.mcts.tree.nodes[leaf].visits
    copy_fight(memory.present.guesses[trial % GUESSES], memory.fight)
    memory.keys = memory.present.keys
    branch(memory.decision_rng, 2 * trial, memory.rng)
    branch(memory.decision_rng, 2 * trial + 1, memory.model.rng)
    begin_playout(memory.model, memory.fight)
    return score(_play(memory, memory.matchup, action, memory.mcts.playout_frames), memory.aim)


_loop = playout_loop(_score_leaf)


@compiled
def _run_playouts(memories: Sequence[Memory], playouts: int) -> int:
    return _loop(memories[0].mcts, memories[0], playouts)


@inlined
def _play(memory: Memory, matchup: Matchup, action: int, frames: int) -> Outcome:
    fight, target = memory.fight, memory.aim.target
    me, opp = fighter_on(fight, memory.side), fighter_on(fight, 1 - memory.side)
    character, opening = character_on(matchup, memory.side), opening_of(memory.openings, action, memory.front)
    opp_hp, my_hp, total_miss, blundered, result = opp.hp, me.hp, 0.0, 0, 0
    for frame in range(frames):
        if frame < opening.count:
            was_free = me.control
            take_keys(me, character, memory.keys, opening.keys[frame])
            action = me.action if was_free else action
        elif me.control:
            shortfall = target - (me.hp - opp.hp)
            request_action(me, character, rollout_action(fight, matchup, memory.side, shortfall, memory.rng))
        imitate(memory.model, fight, matchup)
        hp, is_exposed = me.hp, me.action <= Action.DASH  # standing, walking or dashing
        advance(fight, matchup)
        blundered += hp - me.hp if is_exposed else 0
        total_miss += abs(me.hp - opp.hp - target)
        if result == 0 and matchup.start_hp > 0 and is_over(fight, matchup):
            result = sign(me.hp - opp.hp)
    return Outcome(
        opening=action,
        mean_miss=total_miss / frames,
        surplus=me.hp - opp.hp - target,
        dealt=opp_hp - opp.hp,
        taken=my_hp - me.hp,
        blundered=blundered,
        distance=distance(fight, matchup),
        energy=me.energy,
        opp_energy=opp.energy,
        result=result,
    )
