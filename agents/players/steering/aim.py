"""What the agent wants of one decision: which lead, and how keenly it looks for an exchange of blows."""

from agents.compiling import inlined
from agents.engine.boxes import sign
from agents.engine.constants import FRAMES_PER_SECOND
from agents.engine.state import Fight, Matchup, character_on, fighter_on, is_hp_mode
from agents.records import Record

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

_KNOCK_OUT_BY = 0.85  # of the round's length, even against an opponent who gives nothing back
_LULL = 16.0  # HP by which the damage may fall behind that, before the target gives way
_SLOWEST_COUNT = 4 / FRAMES_PER_SECOND  # HP a frame, so that no lull is longer than four seconds
_LAST_PUSH = 300  # frames: the least time that is planned for the remaining HP

_RISKY_LEAD = 12.0  # HP, for an agent that is meant to lose
_UNHURT_FRAMES = 120
_UNATTACKED_FRAMES = 300
OUT_OF_REACH = 200  # pixels
_TEASING_FRAMES = 150  # in range of an opponent who never attacks, and then as long out of it


class Aim(Record):
    coin: int  # 1 or -1, tossed once a round
    favour: int  # 1 if the agent is meant to win the round, -1 if to lose it
    frame: int
    lean: float
    due_hp: float  # the most that the opponent should have left by now, if it is to be knocked out
    hp: int
    hurt_frame: int  # when that last fell
    attacked_frame: int  # when the opponent was last seen to attack
    target: float  # lead, with the margin and the lean
    surplus: float  # the lead over that target, now
    overdue: float  # HP by which the knock-out is late
    wrong_lead: float  # how far it is ahead though it is told to lose, from a little behind on; else 0
    holds_fire: bool
    backs_off: bool  # to where it can swing and be sure to miss
    appetite: float  # 1 on the pace, more when behind it, and 0 when well ahead
    finishing_blow: int  # the damage that would win the round, or 0 if none is wanted


@inlined
def start_aim(aim: Aim, matchup: Matchup, side: int, seed: int) -> None:
    aim.coin = 1 if seed % 2 else -1
    aim.hp, aim.due_hp = matchup.start_hps[side], matchup.start_hps[1 - side]
    aim.hurt_frame = aim.attacked_frame = -_UNATTACKED_FRAMES


@inlined
def note_blows(aim: Aim, seen: Fight, matchup: Matchup, side: int) -> None:
    hp, opp = fighter_on(seen, side).hp, fighter_on(seen, 1 - side)
    if hp < aim.hp:
        aim.hurt_frame = seen.frame
    if character_on(matchup, 1 - side).moves[opp.action].damage > 0:
        aim.attacked_frame = seen.frame
    aim.hp = hp


@inlined
def take_aim(aim: Aim, asked: float, lead: float, gap: int, seen: Fight, matchup: Matchup, side: int) -> None:
    """With no side favoured a coin picks the winner, or the better finisher would take most rounds."""
    hp, opp_hp = fighter_on(seen, side).hp, fighter_on(seen, 1 - side).hp
    aim.favour = sign(asked) or aim.coin
    target = aim.favour * max(abs(asked), _margin(seen, matchup))
    _lean(aim, target - lead, seen.frame)
    _count_down(aim, opp_hp, seen.frame, matchup)
    aim.target = target + aim.lean
    must_finish = asked > 0 and is_hp_mode(matchup)
    aim.overdue = max(opp_hp - aim.due_hp, 0.0) if must_finish else 0.0
    if must_finish:
        aim.target = max(aim.target, hp - aim.due_hp)
    aim.surplus = lead - aim.target
    aim.finishing_blow = opp_hp if is_hp_mode(matchup) and aim.favour > 0 else 0
    lag = _pace(target, matchup, side) * seen.frame - (matchup.start_hps[1 - side] - opp_hp)
    aim.appetite = min(max(1 + lag / _LAG, 0.0), _MAX_APPETITE)
    aim.wrong_lead = max(min(lead + _RISKY_LEAD, aim.surplus), 0.0) if asked < 0 else 0.0
    aim.holds_fire = asked < 0 and _could_win_by_accident(aim, lead, gap, seen.frame)
    is_ignored = seen.frame - aim.attacked_frame > _UNATTACKED_FRAMES
    aim.backs_off = aim.wrong_lead > 0 and is_ignored and seen.frame // _TEASING_FRAMES % 2 == 1
    aim.frame = seen.frame


@inlined
def _could_win_by_accident(aim: Aim, lead: float, gap: int, frame: int) -> bool:
    """An opponent who lands nothing can never take back a blow that was meant to miss."""
    if lead > _RISKY_LEAD:
        return frame - aim.hurt_frame > _UNHURT_FRAMES
    return lead > -_RISKY_LEAD and gap < OUT_OF_REACH and frame - aim.attacked_frame > _UNATTACKED_FRAMES


@inlined
def _count_down(aim: Aim, opp_hp: int, frame: int, matchup: Matchup) -> None:
    frames_left = max(_KNOCK_OUT_BY * matchup.round_frames - frame, _LAST_PUSH)
    aim.due_hp -= max((aim.due_hp + _LULL) / frames_left, _SLOWEST_COUNT) * (frame - aim.frame)
    aim.due_hp = min(aim.due_hp, opp_hp + _LULL)


@inlined
def _margin(seen: Fight, matchup: Matchup) -> float:
    """As a round of HP mode nears its end, a small lead is widened so that one lucky blow cannot turn it."""
    if not is_hp_mode(matchup):
        return 0.0
    left = min(min(seen.p1.hp, seen.p2.hp) / _FINISH_HP, (matchup.round_frames - seen.frame) / _FINISH_FRAMES)
    return _MARGIN * min(max(2 - left, 0.0), 1.0)


@inlined
def _lean(aim: Aim, shortfall: float, frame: int) -> None:
    """Aim off until the lead is as often over the target as under it, however strong the opponent."""
    if 1 < abs(shortfall) < _NEAR:
        step = _LEAN_RATE * (frame - aim.frame) / FRAMES_PER_SECOND
        aim.lean = min(max(aim.lean + (step if shortfall > 0 else -step), -_MAX_LEAN), _MAX_LEAN)


@inlined
def _pace(target: float, matchup: Matchup, side: int) -> float:
    """Damage to deal in a frame. In HP mode, enough for a knock-out well before the time is up."""
    until_knock_out = matchup.start_hps[1 - side] + min(target, 0.0)  # a winner keeps its lead
    least = _LEAST_PACE / (60 * FRAMES_PER_SECOND)
    return max(least, until_knock_out / (_KNOCK_OUT_AT * matchup.round_frames))
