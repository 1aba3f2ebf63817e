"""One frame of the fight. Each phase finishes before the next, and within a phase P1 goes first."""

from collections.abc import Sequence
from typing import Annotated

from agents.compiling import compiled, inlined
from agents.engine.actions import request_action
from agents.engine.attacks import age_attacks
from agents.engine.constants import UNSEEN_FRAMES
from agents.engine.contact import make_contact
from agents.engine.inputs import KeyHistory, remember, requested_action
from agents.engine.motion import move_fighter
from agents.engine.space import make_space
from agents.engine.state import Character, Fight, Fighter, Matchup, copy_fight, is_over, new_fight
from agents.records import Record, as_array
from common.model import P1, P2

_KEPT_FRAMES = UNSEEN_FRAMES + 1


class Timeline(Record):
    """A fight in progress, with enough of its past to show players the delayed frame."""

    matchup: Matchup
    p1_keys: KeyHistory
    p2_keys: KeyHistory
    fights: Annotated[list[Fight], _KEPT_FRAMES]  # frame n is at n modulo the length


def new_timeline(matchup: Matchup) -> Timeline:
    timeline = Timeline.zeros()
    timeline.matchup = matchup
    timeline.fights[-1] = new_fight(matchup)
    return timeline


def give_energy(timeline: Timeline, frame: int, gifts: Sequence[int]) -> None:
    """Just before `frame` is played. No real game can do this."""
    fight = timeline.fights[(frame - 1) % _KEPT_FRAMES]
    fight.p1.energy += gifts[P1]
    fight.p2.energy += gifts[P2]


def play_frame(
    timeline: Timeline, frame: int, p1_keys: int, p2_keys: int
) -> tuple[tuple[int, int], tuple[bool, bool], bool]:
    """Returns both HPs, who has control and whether the round is over: Python is slow to read records."""
    return _play_frame(as_array(timeline), frame, p1_keys, p2_keys)


@compiled
def _play_frame(
    timelines: Sequence[Timeline], frame: int, p1_keys: int, p2_keys: int
) -> tuple[tuple[int, int], tuple[bool, bool], bool]:
    timeline = timelines[0]
    fight, matchup = timeline.fights[frame % _KEPT_FRAMES], timeline.matchup
    copy_fight(timeline.fights[(frame - 1) % _KEPT_FRAMES], fight)
    take_keys(fight.p1, matchup.p1, timeline.p1_keys, p1_keys)
    take_keys(fight.p2, matchup.p2, timeline.p2_keys, p2_keys)
    advance(fight, matchup)
    return (fight.p1.hp, fight.p2.hp), (fight.p1.control, fight.p2.control), is_over(fight, matchup)


@inlined
def take_keys(fighter: Fighter, character: Character, history: KeyHistory, keys: int) -> None:
    remember(history, keys)
    if fighter.control or fighter.hit_confirm:  # otherwise no action can start, so none is decoded
        request_action(fighter, character, requested_action(history, fighter))


@inlined
def advance(fight: Fight, matchup: Matchup) -> None:
    """Everything after the input. Playouts request actions directly, then call this."""
    fight.frame += 1
    make_contact(fight, matchup)
    age_attacks(fight, matchup)
    move_fighter(fight, matchup, P1)
    move_fighter(fight, matchup, P2)
    make_space(fight, matchup)
