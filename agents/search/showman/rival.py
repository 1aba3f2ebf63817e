"""The opponent as `showman` knows it: what it has lately done when free to act, it does again in playouts."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.actions import can_afford, grant_wish
from agents.engine.boxes import centre
from agents.engine.constants import Action, State
from agents.engine.state import Character, Fight, Fighter, Matchup, character_on, fighter_on
from agents.records import Byte, Record
from agents.search.dice import Dice, roll
from agents.search.menus import AIR_ACTIONS, GROUND_ACTIONS
from agents.search.showman.instinct import would_land

_SITUATIONS = 4  # in the air, or on the ground at one of three distances
_NEAR = 110
_FAR = 220
_MEMORY = 32  # choices kept for each situation
_DOUBT = 8  # a choice at random is as likely as this many remembered ones
_HELD_FRAMES = 4  # standing, walking or guarding for this long counts as one choice
_LOOKS = 2  # choices drawn, in search of an attack that would land
_ULTIMATE_PERCENT = 10  # of choices, once it can be paid for: too costly to learn from experience


class Habit(Record):
    count: int
    latest: Annotated[list[Byte], _MEMORY]


class Rival(Record):
    side: Byte
    habits: Annotated[list[Habit], _SITUATIONS]
    # In the frame last seen.
    situation: Byte
    was_free: bool
    held_frames: int
    # In the playout under way.
    dice: Dice
    action: Byte
    frames_left: int


@inlined
def distance(fight: Fight, matchup: Matchup) -> int:
    return abs(centre(fight.p1, matchup.p1) - centre(fight.p2, matchup.p2))


@inlined
def learn_habits(rival: Rival, seen: Fight, matchup: Matchup) -> None:
    opp = fighter_on(seen, rival.side)
    if rival.was_free and _is_chosen(opp.action):
        rival.held_frames = (rival.held_frames + 1) % _HELD_FRAMES if opp.control else 0
        if rival.held_frames == 0:
            habit = rival.habits[rival.situation]
            habit.latest[habit.count % _MEMORY] = opp.action
            habit.count += 1
    rival.was_free = opp.control
    rival.situation = _situation(opp, distance(seen, matchup))


@inlined
def take_over(rival: Rival, fight: Fight) -> None:
    """Begins a playout. A walk or a guard that is under way goes on for a moment."""
    opp = fighter_on(fight, rival.side)
    rival.action = opp.action
    rival.frames_left = roll(rival.dice, _HELD_FRAMES) if opp.control else 0


@inlined
def imitate(rival: Rival, fight: Fight, matchup: Matchup) -> None:
    """The opponent's input for one frame."""
    opp, character = fighter_on(fight, rival.side), character_on(matchup, rival.side)
    if not opp.control:
        return
    if rival.frames_left == 0:
        rival.action = _choose(rival, fight, matchup)
        rival.frames_left = _HELD_FRAMES
    started = grant_wish(opp, character, rival.action)
    rival.frames_left = rival.frames_left - 1 if started and opp.control else 0


@inlined
def _choose(rival: Rival, fight: Fight, matchup: Matchup) -> int:
    """By habit, but with an eye for an attack that would land."""
    opp, character = fighter_on(fight, rival.side), character_on(matchup, rival.side)
    habit = rival.habits[_situation(opp, distance(fight, matchup))]
    for _ in range(_LOOKS):
        action = _likely_choice(habit, opp, character, rival.dice)
        if character.moves[action].damage > 0 and would_land(
            character.moves[action], fight, matchup, rival.side
        ):
            return action
    return _likely_choice(habit, opp, character, rival.dice)


@inlined
def _likely_choice(habit: Habit, opp: Fighter, character: Character, dice: Dice) -> int:
    ultimate = Action.STAND_D_DF_FC.value
    in_air = opp.state == State.AIR
    if not in_air and can_afford(opp, character, ultimate) and roll(dice, 100) < _ULTIMATE_PERCENT:
        return ultimate
    remembered = min(habit.count, _MEMORY)
    pick = roll(dice, remembered + _DOUBT)
    if pick < remembered:
        return habit.latest[pick]
    if in_air:
        return AIR_ACTIONS[roll(dice, len(AIR_ACTIONS))]
    return GROUND_ACTIONS[roll(dice, len(GROUND_ACTIONS))]


@inlined
def _situation(opp: Fighter, gap: int) -> int:
    return 0 if opp.state == State.AIR else 1 + (gap > _NEAR) + (gap > _FAR)


@inlined
def _is_chosen(action: int) -> bool:
    """Not a stun, a fall, a landing or either end of a throw."""
    is_reaction = Action.STAND_GUARD_RECOV <= action <= Action.LANDING
    return not (is_reaction or action == Action.THROW_HIT or action == Action.THROW_SUFFER)
