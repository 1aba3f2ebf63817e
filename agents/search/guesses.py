"""Guessing the present from a frame that is 14 frames old.

The agent knows its own keys since then, and when it had control. Habit suggests what the opponent did.
"""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.constants import KEY_MEMORY, UNSEEN_FRAMES
from agents.engine.frame import advance, take_keys
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on
from agents.engine.wishes import KeyHistory, remember
from agents.records import Byte, Record
from agents.search.rival import Rival, imitate, take_over

GUESSES = 32
_TRIES = 4  # at a guess that agrees with the diary, before settling for one that does not
_DIARY_FRAMES = 64  # a power of two that holds KEY_MEMORY + UNSEEN_FRAMES


class Entry(Record):
    keys: Byte
    in_control: bool
    skipped: bool  # by a game in real time, so `in_control` is not known


class Present(Record):
    frame: int
    diary: Annotated[list[Entry], _DIARY_FRAMES]  # the agent's own past; frame n is at n modulo the length
    keys: KeyHistory
    guesses: Annotated[list[Fight], GUESSES]


@inlined
def write_diary(present: Present, frame: int, held_keys: int, in_control: bool) -> None:
    """The game has held the agent's last answer through every frame since it was given."""
    for passed in range(present.frame + 1, frame + 1):
        entry = present.diary[passed % _DIARY_FRAMES]
        entry.keys = held_keys
        entry.in_control = in_control
        entry.skipped = passed != frame
    present.frame = frame


@inlined
def guess_present(present: Present, seen: Fight, matchup: Matchup, rival: Rival) -> None:
    for index in range(GUESSES):
        for _ in range(_TRIES):
            copy_fight(seen, present.guesses[index])
            if _catch_up(present, present.guesses[index], matchup, rival):
                break


@inlined
def _catch_up(present: Present, fight: Fight, matchup: Matchup, rival: Rival) -> bool:
    """Plays the unseen frames. True if the agent had control in just those in which it really did."""
    me, character = fighter_on(fight, 1 - rival.side), character_on(matchup, 1 - rival.side)
    first_unseen = present.frame - UNSEEN_FRAMES + 1
    for frame in range(first_unseen - KEY_MEMORY, first_unseen):
        remember(present.keys, present.diary[frame % _DIARY_FRAMES].keys)
    take_over(rival, fight)
    agrees = True
    for frame in range(first_unseen, present.frame + 1):
        entry = present.diary[frame % _DIARY_FRAMES]
        take_keys(me, character, present.keys, entry.keys)
        imitate(rival, fight, matchup)
        advance(fight, matchup)
        agrees = agrees and (entry.skipped or me.control == entry.in_control)
    return agrees
