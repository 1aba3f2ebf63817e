"""Playing a fight forward from lists of actions, without keys."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.actions import grant_wish
from agents.engine.frame import advance
from agents.engine.state import Character, Fight, Fighter, Matchup
from agents.records import Byte, Record
from agents.search.dice import Dice
from agents.search.menus import Menu, any_of

SCRIPT_LENGTH = 5


class Script(Record):
    """Actions that one side starts in turn, each as soon as it can."""

    count: Byte
    played: Byte
    actions: Annotated[list[Byte], SCRIPT_LENGTH]


@inlined
def append(script: Script, action: int) -> None:
    script.actions[script.count] = action
    script.count += 1


@inlined
def pad_at_random(script: Script, menu: Menu, dice: Dice) -> None:
    while script.count < SCRIPT_LENGTH:
        append(script, any_of(menu, dice))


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
        started = grant_wish(fighter, character, script.actions[script.played])
        if started or could_act:  # an action that can no longer be paid for is passed over
            script.played += 1
