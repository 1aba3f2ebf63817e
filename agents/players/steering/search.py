"""Choosing among the keys that a player offers. A playout guesses the present, types an offer, fights on."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from agents.compiling import compiled, inlined
from agents.engine.actions import request_action
from agents.engine.boxes import sign
from agents.engine.constants import Action, State
from agents.engine.frame import advance, take_keys
from agents.engine.inputs import KeyHistory
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on, is_hp_mode, is_over
from agents.players.player import Seat
from agents.players.steering.aim import Aim, note_blows, start_aim, take_aim
from agents.players.steering.delay import GUESSES, Present, guess_present, note_own_keys
from agents.players.steering.objective import Outcome, score
from agents.players.steering.opponent_model import (
    OpponentModel,
    begin_playout,
    distance,
    imitate,
    learn_habits,
)
from agents.players.steering.rollout_policy import rollout_action
from agents.records import Byte, Record, as_array
from agents.search.mcts import Mcts, Search, SearchParams, playout_loop, start_tree
from agents.search.menus import MAX_MENU
from agents.search.rng import Rng, branch
from common.model import MAX_TARGET_LEAD

LONGEST_OFFER = 48  # frames
_EARLY = 25  # frames into a playout: about when a step back has ended
_BEYOND_REACH = 50 * MAX_TARGET_LEAD  # no number of ultimates moves a target this far

PARAMS = SearchParams(
    exploration=0.7,
    normalised=True,
    expand_after=0,
    max_depth=1,
    playout_frames=60,
    enough_playouts=1200,
)


_ByAction = Annotated[list[float], len(Action)]


class Offer(Record):
    cost: float  # in HP: what the player would give to do something else
    count: int
    keys: Annotated[list[Byte], LONGEST_OFFER]


class Offers(Record):
    count: int
    each: Annotated[list[Offer], MAX_MENU]
    opening_costs: _ByAction  # in HP, by the action that an offer really starts
    step_costs: Annotated[list[_ByAction], len(Action)]  # in HP, for each step from one action to another


class Outlook(NamedTuple):
    """The present, as the guesses have it."""

    front: bool
    in_air: bool
    energy: int  # the most of any guess
    distance: int
    shortfall: float  # HP below the target


class Memory(Record):
    """All that the search remembers, and the room for its work."""

    matchup: Matchup
    mcts: Mcts
    side: Byte
    model: OpponentModel
    present: Present
    aim: Aim
    # In the decision under way.
    offers: Offers
    decision_rng: Rng
    # In the playout under way.
    rng: Rng
    keys: KeyHistory
    fight: Fight


class SteeringSearch(Search):
    """Its decision's `action` is the place of the best offer."""

    def __init__(self, params: SearchParams, seat: Seat) -> None:
        memory = Memory.zeros()
        super().__init__(memory.mcts, params, seed=seat.seed, effort=seat.effort)
        memory.matchup = seat.matchup
        memory.side, memory.model.side = seat.side, 1 - seat.side
        start_aim(memory.aim, seat.matchup, seat.side, seat.seed)
        self._memory = as_array(memory)

    def observe(self, seen: Fight, frame: int, held_keys: int) -> None:
        """Call this on every frame that is shown, and before `decide`."""
        _observe(self._memory, seen, frame, held_keys)

    @abstractmethod
    def _make_offers(self, outlook: Outlook) -> None:
        """Fill the memory's offers. Its aim is taken."""

    def _set_root(self, seen: Fight, target: float) -> bool:
        outlook = Outlook(*_look(self._memory, seen, target))
        if target > _BEYOND_REACH:  # it is only trying to win, and so is never in a hurry
            outlook = outlook._replace(shortfall=0)
        self._make_offers(outlook)
        _start(self._memory)
        return outlook.front

    def _run_playouts(self, playouts: int) -> int:
        return _run_playouts(self._memory, playouts)


@compiled
def _observe(memories: Sequence[Memory], seen: Fight, frame: int, held_keys: int) -> None:
    memory = memories[0]
    note_own_keys(memory.present, frame, held_keys)
    learn_habits(memory.model, seen, memory.matchup)
    note_blows(memory.aim, seen, memory.matchup, memory.side)


@compiled
def _look(memories: Sequence[Memory], seen: Fight, target: float) -> tuple[bool, bool, int, int, float]:
    """Guesses the present and takes aim. Returns the fields of an Outlook."""
    memory = memories[0]
    matchup, rng = memory.matchup, memory.mcts.rng
    branch(rng, 0, memory.model.rng)
    branch(rng, 1, memory.decision_rng)
    guess_present(memory.present, seen, matchup, memory.model)
    facing_right, in_air, energy, lead, gaps = 0, 0, 0, 0, 0
    for index in range(GUESSES):
        guess = memory.present.guesses[index]
        me = fighter_on(guess, memory.side)
        facing_right += me.front
        in_air += me.state == State.AIR
        energy = max(energy, me.energy)
        lead += me.hp - fighter_on(guess, 1 - memory.side).hp
        gaps += distance(guess, matchup)
    take_aim(memory.aim, target, lead / GUESSES, gaps // GUESSES, seen, matchup, memory.side)
    return 2 * facing_right > GUESSES, 2 * in_air > GUESSES, energy, gaps // GUESSES, -memory.aim.surplus


@compiled
def _start(memories: Sequence[Memory]) -> None:
    memory = memories[0]
    menu = memory.mcts.tree.menu
    menu.count = memory.offers.count
    for place in range(menu.count):
        menu.actions[place] = place
    start_tree(memory.mcts)


@inlined
def _score_leaf(memory: Memory, leaf: int) -> float:
    """Every offer's nth trial has the same guess and random numbers, so fewer trials tell them apart."""
    offer, trial = memory.offers.each[memory.mcts.path[0]], memory.mcts.tree.nodes[leaf].visits
    copy_fight(memory.present.guesses[trial % GUESSES], memory.fight)
    memory.keys = memory.present.keys
    branch(memory.decision_rng, 2 * trial, memory.rng)
    branch(memory.decision_rng, 2 * trial + 1, memory.model.rng)
    begin_playout(memory.model, memory.fight)
    return score(_play(memory, memory.matchup, offer, memory.mcts.playout_frames), memory.aim)


_loop = playout_loop(_score_leaf)


@compiled
def _run_playouts(memories: Sequence[Memory], playouts: int) -> int:
    return _loop(memories[0].mcts, memories[0], playouts)


@inlined
def _play(memory: Memory, matchup: Matchup, offer: Offer, frames: int) -> Outcome:
    fight, target = memory.fight, memory.aim.target
    me, opp = fighter_on(fight, memory.side), fighter_on(fight, 1 - memory.side)
    character, opening = character_on(matchup, memory.side), Action.NEUTRAL.value
    opp_hp, my_hp, total_miss, blundered, result = opp.hp, me.hp, 0.0, 0, 0
    step_costs = total_dealt = 0.0
    early_distance = 0
    for frame in range(frames):
        if frame < offer.count:
            was_free, before = me.control, me.action
            take_keys(me, character, memory.keys, offer.keys[frame])
            opening = me.action if was_free else opening
            step_costs += memory.offers.step_costs[before][me.action]
        elif me.control:
            shortfall = target - (me.hp - opp.hp)
            request_action(me, character, rollout_action(fight, matchup, memory.side, shortfall, memory.rng))
        if frame == _EARLY:
            early_distance = distance(fight, matchup)
        imitate(memory.model, fight, matchup)
        hp, is_exposed = me.hp, me.action <= Action.DASH  # standing, walking or dashing
        advance(fight, matchup)
        blundered += hp - me.hp if is_exposed else 0
        total_dealt += opp_hp - opp.hp
        total_miss += abs(me.hp - opp.hp - target)
        if result == 0 and is_hp_mode(matchup) and is_over(fight, matchup):
            result = sign(me.hp - opp.hp)
    return Outcome(
        style_cost=offer.cost + memory.offers.opening_costs[opening] + step_costs,
        mean_miss=total_miss / frames,
        surplus=me.hp - opp.hp - target,
        dealt=opp_hp - opp.hp,
        mean_dealt=total_dealt / frames,
        taken=my_hp - me.hp,
        blundered=blundered,
        early_distance=early_distance,
        distance=distance(fight, matchup),
        energy=me.energy,
        opp_energy=opp.energy,
        result=result,
    )
