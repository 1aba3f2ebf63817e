"""Guessing the present from a frame that is 14 frames old.

The agent knows its own keys since then. Habit suggests what the opponent did.
"""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.constants import KEY_MEMORY, UNSEEN_FRAMES
from agents.engine.frame import advance, take_keys
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on
from agents.engine.wishes import KeyHistory, remember
from agents.records import Byte, Record
from agents.search.showman.rival import Rival, imitate, take_over

GUESSES = 32
_DIARY_FRAMES = 64  # a power of two that holds KEY_MEMORY + UNSEEN_FRAMES


class Present(Record):
    frame: int
    diary: Annotated[list[Byte], _DIARY_FRAMES]  # the agent's keys; frame n is at n modulo the length
    keys: KeyHistory
    guesses: Annotated[list[Fight], GUESSES]


@inlined
def write_diary(present: Present, frame: int, held_keys: int) -> None:
    """A game in real time may skip frames, and then holds the agent's last answer through them all."""
    for passed in range(present.frame + 1, frame + 1):
        present.diary[passed % _DIARY_FRAMES] = held_keys
    present.frame = frame


@inlined
def guess_present(present: Present, seen: Fight, matchup: Matchup, rival: Rival) -> None:
    for index in range(GUESSES):
        copy_fight(seen, present.guesses[index])
        _catch_up(present, present.guesses[index], matchup, rival)


@inlined
def _catch_up(present: Present, fight: Fight, matchup: Matchup, rival: Rival) -> None:
    me, character = fighter_on(fight, 1 - rival.side), character_on(matchup, 1 - rival.side)
    first_unseen = present.frame - UNSEEN_FRAMES + 1
    for frame in range(first_unseen - KEY_MEMORY, first_unseen):
        remember(present.keys, present.diary[frame % _DIARY_FRAMES])
    take_over(rival, fight)
    for frame in range(first_unseen, present.frame + 1):
        take_keys(me, character, present.keys, present.diary[frame % _DIARY_FRAMES])
        imitate(rival, fight, matchup)
        advance(fight, matchup)
