"""What `showman` wants of one decision: which lead, and how keenly it looks for an exchange of blows."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.boxes import sign
from agents.engine.constants import FRAMES_PER_SECOND, Action
from agents.engine.state import Fight, Matchup, character_on, fighter_on
from agents.records import Byte, Record

_LEAST_PACE = 180.0  # damage dealt in a minute
_KNOCK_OUT_AT = 0.66  # of the round's length
_LAG = 20.0  # HP behind the pace that add 1 to the appetite
_MAX_APPETITE = 4.0

_MARGIN = 25.0  # the least lead that makes sure of a round
_FINISH_HP = 50.0  # the margin is wanted in full from here on, and in part from twice as far out
_FINISH_FRAMES = 450.0

_LEAN_RATE = 1.0  # HP a second
_MAX_LEAN = 10.0
_NEAR = 40.0  # HP; any further off, the lead is still on its way to the target

_OVERSHOOT = 5.0  # HP
_FAR_ABOVE = 30.0  # HP above the target, from where any attack may be thrown, to be missed and punished
_FADE = 0.97  # of every move's share, with each attack
_RECENT_FRAMES = 600


class Aim(Record):
    coin: int  # 1 or -1, tossed once a round
    favour: int  # 1 if the agent is meant to win the round, -1 if to lose it
    frame: int
    lean: float
    target: float  # lead, with the margin and the lean
    surplus: float  # the lead over that target, now
    appetite: float  # 1 on the pace, more when behind it, and 0 when well ahead
    finishing_blow: int  # the damage that would win the round, or 0 if none is wanted
    last_action: Byte
    passivity: float  # the share of recent frames
    shares: Annotated[list[float], len(Action)]  # of the agent's recent attacks


@inlined
def is_retreat(action: int) -> bool:
    return action == Action.BACK_STEP or action == Action.BACK_JUMP


@inlined
def is_passive(action: int) -> bool:
    """Standing, guarding or retreating."""
    stands = action == Action.STAND or action == Action.CROUCH
    return stands or Action.STAND_GUARD <= action <= Action.AIR_GUARD_RECOV or is_retreat(action)


@inlined
def note_own_action(aim: Aim, seen: Fight, matchup: Matchup, side: int) -> None:
    action = fighter_on(seen, side).action
    aim.passivity += (is_passive(action) - aim.passivity) / _RECENT_FRAMES
    if action != aim.last_action and character_on(matchup, side).moves[action].damage > 0:
        for other in range(len(aim.shares)):
            aim.shares[other] *= _FADE
        aim.shares[action] += 1 - _FADE
    aim.last_action = action


@inlined
def take_aim(aim: Aim, target: float, lead: float, seen: Fight, matchup: Matchup, side: int) -> None:
    """With no side favoured a coin picks the winner, or the better finisher would take most rounds."""
    aim.favour = sign(target) or aim.coin
    target = aim.favour * max(abs(target), _margin(seen, matchup))
    _lean(aim, target - lead, seen.frame)
    aim.target = target + aim.lean
    aim.surplus = lead - aim.target
    opp_hp = fighter_on(seen, 1 - side).hp
    aim.finishing_blow = opp_hp if matchup.start_hp > 0 and aim.favour > 0 else 0
    lag = _pace(target, matchup) * seen.frame - (matchup.start_hp - opp_hp)
    aim.appetite = min(max(1 + lag / _LAG, 0.0), _MAX_APPETITE)


@inlined
def may_throw(aim: Aim, damage: int) -> bool:
    """Near the target, an attack that would overshoot it could only be thrown in the hope of missing."""
    fits = damage == 0 or aim.surplus + damage <= _OVERSHOOT
    return fits or aim.surplus > _FAR_ABOVE or 0 < aim.finishing_blow <= damage


@inlined
def _margin(seen: Fight, matchup: Matchup) -> float:
    """As a round of HP mode nears its end, a small lead is widened so that one lucky blow cannot turn it."""
    if matchup.start_hp == 0:
        return 0.0
    left = min(min(seen.p1.hp, seen.p2.hp) / _FINISH_HP, (matchup.round_frames - seen.frame) / _FINISH_FRAMES)
    return _MARGIN * min(max(2 - left, 0.0), 1.0)


@inlined
def _lean(aim: Aim, shortfall: float, frame: int) -> None:
    """Aim off until the lead is as often over the target as under it, however strong the opponent."""
    if 1 < abs(shortfall) < _NEAR:
        step = _LEAN_RATE * (frame - aim.frame) / FRAMES_PER_SECOND
        aim.lean = min(max(aim.lean + (step if shortfall > 0 else -step), -_MAX_LEAN), _MAX_LEAN)
    aim.frame = frame


@inlined
def _pace(target: float, matchup: Matchup) -> float:
    """Damage to deal in a frame. In HP mode, enough for a knock-out well before the time is up."""
    until_knock_out = matchup.start_hp + min(target, 0.0)
    least = _LEAST_PACE / (60 * FRAMES_PER_SECOND)
    return max(least, until_knock_out / (_KNOCK_OUT_AT * matchup.round_frames))
