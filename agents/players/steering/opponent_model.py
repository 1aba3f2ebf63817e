"""The opponent as the search knows it: in playouts it does again what it has lately chosen to do."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.actions import can_afford, request_action
from agents.engine.boxes import centre
from agents.engine.constants import Action, State
from agents.engine.state import Character, Fight, Fighter, Matchup, character_on, fighter_on
from agents.players.steering.rollout_policy import would_land
from agents.records import Byte, Record
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS
from agents.search.rng import Rng, roll

_SITUATIONS = 4  # in the air, or on the ground at one of three distances
_NEAR = 110
_FAR = 220
_MEMORY = 32  # choices kept for each situation
_RANDOM_WEIGHT = 8  # a choice at random is as likely as this many remembered ones
_CALM = 0.7  # the share of choices without an attack or a jump, from which surprises become rarer
_HELD_FRAMES = 4  # standing, walking or guarding for this long counts as one choice
_LOOKS = 2  # choices drawn, in search of an attack that would land
_ULTIMATE_PERCENT = 10  # of choices, once it can be paid for: too costly to learn from experience
_PASSED_UP = 16  # chances to use it, after which it is half as likely


class Choices(Record):
    count: int
    latest: Annotated[list[Byte], _MEMORY]


class OpponentModel(Record):
    side: Byte
    habits: Annotated[list[Choices], _SITUATIONS]
    # In the frame last seen.
    situation: Byte
    was_free: bool
    held_frames: int
    passed_up: int  # choices in a row in which it could pay for its ultimate
    calm: float  # the share of recent choices that left it free to act
    # In the playout under way.
    rng: Rng
    action: Byte
    frames_left: int


@inlined
def distance(fight: Fight, matchup: Matchup) -> int:
    return abs(centre(fight.p1, matchup.p1) - centre(fight.p2, matchup.p2))


@inlined
def learn_habits(model: OpponentModel, seen: Fight, matchup: Matchup) -> None:
    opp = fighter_on(seen, model.side)
    if model.was_free and _is_chosen(opp.action):
        model.held_frames = (model.held_frames + 1) % _HELD_FRAMES if opp.control else 0
        if model.held_frames == 0:
            habit = model.habits[model.situation]
            habit.latest[habit.count % _MEMORY] = opp.action
            habit.count += 1
            could = can_afford(opp, character_on(matchup, model.side), Action.STAND_D_DF_FC.value)
            model.passed_up = model.passed_up + 1 if could else 0
            model.calm += (opp.control - model.calm) / _MEMORY
    model.was_free = opp.control
    model.situation = _situation(opp, distance(seen, matchup))


@inlined
def begin_playout(model: OpponentModel, fight: Fight) -> None:
    """Begins a playout. A walk or a guard that is under way goes on for a moment."""
    opp = fighter_on(fight, model.side)
    model.action = opp.action
    model.frames_left = roll(model.rng, _HELD_FRAMES) if opp.control else 0


@inlined
def imitate(model: OpponentModel, fight: Fight, matchup: Matchup) -> None:
    """The opponent's input for one frame."""
    opp, character = fighter_on(fight, model.side), character_on(matchup, model.side)
    if not opp.control:
        return
    if model.frames_left == 0:
        model.action = _choose(model, fight, matchup)
        model.frames_left = _HELD_FRAMES
    started = request_action(opp, character, model.action)
    model.frames_left = model.frames_left - 1 if started and opp.control else 0


@inlined
def _choose(model: OpponentModel, fight: Fight, matchup: Matchup) -> int:
    """By habit, with an eye for an attack that would land. One who mostly waits is expected to go on so."""
    opp, character = fighter_on(fight, model.side), character_on(matchup, model.side)
    habit = model.habits[_situation(opp, distance(fight, matchup))]
    if habit.count and roll(model.rng, 100) < 100 * (model.calm - _CALM) / (1 - _CALM):
        return habit.latest[roll(model.rng, min(habit.count, _MEMORY))]
    for _ in range(_LOOKS):
        action = _likely_choice(model, habit, opp, character)
        if character.moves[action].damage > 0 and would_land(
            character.moves[action], fight, matchup, model.side
        ):
            return action
    return _likely_choice(model, habit, opp, character)


@inlined
def _likely_choice(model: OpponentModel, habit: Choices, opp: Fighter, character: Character) -> int:
    ultimate, rng = Action.STAND_D_DF_FC.value, model.rng
    remembered = min(habit.count, _MEMORY)
    in_air = opp.state == State.AIR
    percent = _ULTIMATE_PERCENT * _PASSED_UP / (_PASSED_UP + model.passed_up)
    if not in_air and can_afford(opp, character, ultimate) and roll(rng, 100) < percent:
        return ultimate
    pick = roll(rng, remembered + _RANDOM_WEIGHT)
    if pick < remembered:
        return habit.latest[pick]
    if in_air:
        return AIR_ACTIONS[roll(rng, len(AIR_ACTIONS))]
    return GROUND_ACTIONS[roll(rng, len(GROUND_ACTIONS))]


@inlined
def _situation(opp: Fighter, gap: int) -> int:
    return 0 if opp.state == State.AIR else 1 + (gap > _NEAR) + (gap > _FAR)


@inlined
def _is_chosen(action: int) -> bool:
    """Not a stun, a fall, a landing or either end of a throw."""
    is_reaction = Action.STAND_GUARD_RECOV <= action <= Action.LANDING
    return not (is_reaction or action == Action.THROW_HIT or action == Action.THROW_SUFFER)
