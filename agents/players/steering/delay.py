"""Guessing the present from a frame that is 14 frames old.

The agent knows its own keys since then. The model of the opponent suggests what the other did.
"""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.constants import KEY_MEMORY, UNSEEN_FRAMES
from agents.engine.frame import advance, take_keys
from agents.engine.inputs import KeyHistory, remember
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on
from agents.players.steering.opponent_model import OpponentModel, begin_playout, imitate
from agents.records import Byte, Record

GUESSES = 32
_OWN_KEY_FRAMES = 64  # a power of two that holds KEY_MEMORY + UNSEEN_FRAMES


class Present(Record):
    frame: int
    own_keys: Annotated[list[Byte], _OWN_KEY_FRAMES]  # the agent's keys; frame n is at n modulo the length
    keys: KeyHistory
    guesses: Annotated[list[Fight], GUESSES]


@inlined
def note_own_keys(present: Present, frame: int, held_keys: int) -> None:
    """A game in real time may skip frames, and then holds the agent's last answer through them all."""
    for passed in range(present.frame + 1, frame + 1):
        present.own_keys[passed % _OWN_KEY_FRAMES] = held_keys
    present.frame = frame


@inlined
def guess_present(present: Present, seen: Fight, matchup: Matchup, model: OpponentModel) -> None:
    for index in range(GUESSES):
        copy_fight(seen, present.guesses[index])
        _catch_up(present, present.guesses[index], matchup, model)


@inlined
def _catch_up(present: Present, fight: Fight, matchup: Matchup, model: OpponentModel) -> None:
    me, character = fighter_on(fight, 1 - model.side), character_on(matchup, 1 - model.side)
    first_unseen = present.frame - UNSEEN_FRAMES + 1
    for frame in range(first_unseen - KEY_MEMORY, first_unseen):
        remember(present.keys, present.own_keys[frame % _OWN_KEY_FRAMES])
    begin_playout(model, fight)
    for frame in range(first_unseen, present.frame + 1):
        take_keys(me, character, present.keys, present.own_keys[frame % _OWN_KEY_FRAMES])
        imitate(model, fight, matchup)
        advance(fight, matchup)
