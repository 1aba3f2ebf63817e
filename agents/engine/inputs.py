"""From the keys of the last 30 frames to the action that they request.

A lever is a digit of the numeric keypad, as seen facing right: 6 is forward, 2 down, 3 down-forward.
"""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.boxes import sign
from agents.engine.constants import KEY_MEMORY, Action, Key, State
from agents.engine.state import Fighter
from agents.records import Byte, Record

_RING = 32  # a power of two that holds KEY_MEMORY


class KeyHistory(Record):
    newest: int
    ring: Annotated[list[Byte], _RING]


@inlined
def remember(history: KeyHistory, keys: int) -> None:
    history.newest = (history.newest + 1) % _RING
    history.ring[history.newest] = keys


@inlined
def keys_ago(history: KeyHistory, frames: int) -> int:
    return history.ring[(history.newest - frames) % _RING]


@inlined
def lever_of(keys: int, front: bool) -> int:
    rightward = sign(keys & Key.R) - sign(keys & Key.L)
    upward = sign(keys & Key.U) - sign(keys & Key.D)
    return 5 + 3 * upward + (rightward if front else -rightward)


@inlined
def gesture_of(history: KeyHistory, front: bool) -> int:
    """The last four levers as decimal digits, newest first: typing 2, 3, 6 gives 6325.

    A held lever counts once and a neutral one not at all, except in the fourth place.
    The whole history is read with today's facing, so turning round mirrors the past.
    """
    gesture, digits, previous = 0, 0, 5
    for age in range(KEY_MEMORY):
        lever = lever_of(keys_ago(history, age), front)
        if lever != previous and (lever != 5 or digits == 3):
            gesture = 10 * gesture + lever
            digits += 1
            if digits == 4:
                break
        previous = lever
    for _ in range(4 - digits):
        gesture = 10 * gesture + 5
    return gesture


@inlined
def requested_action(history: KeyHistory, fighter: Fighter) -> int:
    keys = keys_ago(history, 0)
    pressed = keys & ~keys_ago(history, 1)
    lever = lever_of(keys, fighter.front)
    in_air = fighter.state == State.AIR
    if pressed & Key.C and not in_air:
        is_ultimate = gesture_of(history, fighter.front) // 10 == 632
        return (Action.STAND_D_DF_FC if is_ultimate else Action.STAND).value
    if pressed & (Key.A | Key.B):
        gesture = gesture_of(history, fighter.front)
        with_a = _air_attack(gesture, lever) if in_air else _ground_attack(gesture, lever)
        return with_a.value + (pressed & Key.B != 0)
    if in_air:
        return (Action.AIR_GUARD if lever == 4 else Action.AIR).value
    return _ground_movement(history, fighter.front, lever).value


@inlined
def _ground_attack(gesture: int, lever: int) -> Action:
    if gesture // 10 == 632:
        return Action.STAND_D_DF_FA
    if gesture // 10 == 326 or gesture == 3236:
        return Action.STAND_F_D_DFA
    if gesture // 10 == 412:
        return Action.STAND_D_DB_BA
    if lever == 3:
        return Action.CROUCH_FA
    if lever == 2:
        return Action.CROUCH_A
    if lever == 4:
        return Action.THROW_A
    return Action.STAND_FA if lever == 6 else Action.STAND_A


@inlined
def _air_attack(gesture: int, lever: int) -> Action:
    if gesture // 10 == 632:
        return Action.AIR_D_DF_FA
    if gesture // 10 == 326 or gesture == 3236:
        return Action.AIR_F_D_DFA
    if gesture // 10 == 412:
        return Action.AIR_D_DB_BA
    if lever == 2:
        return Action.AIR_DA
    if lever == 8:
        return Action.AIR_UA
    return Action.AIR_FA if lever == 6 else Action.AIR_A


@inlined
def _ground_movement(history: KeyHistory, front: bool, lever: int) -> Action:
    if lever == 6:
        return Action.DASH if gesture_of(history, front) // 100 == 66 else Action.FORWARD_WALK
    if lever == 4:
        return Action.BACK_STEP if gesture_of(history, front) // 100 == 44 else Action.STAND_GUARD
    if lever == 1:
        return Action.CROUCH_GUARD
    if lever == 2:
        return Action.CROUCH
    if lever == 7:
        return Action.BACK_JUMP
    if lever == 8:
        return Action.JUMP
    return Action.FOR_JUMP if lever == 9 else Action.STAND
