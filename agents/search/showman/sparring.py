"""The playouts of `showman`: from a guess at the present, an opening typed as keys, and then instinct."""

from agents.compiling import inlined
from agents.engine.actions import grant_wish
from agents.engine.boxes import sign
from agents.engine.constants import Action, State
from agents.engine.frame import advance, take_keys
from agents.engine.state import Fight, Matchup, character_on, copy_fight, fighter_on, is_over
from agents.engine.wishes import KeyHistory
from agents.records import Byte, Record
from agents.search.dice import Dice, branch
from agents.search.menus import Menu
from agents.search.showman.aim import Aim, take_aim, watch_self
from agents.search.showman.guesses import GUESSES, Present, guess_present, write_diary
from agents.search.showman.instinct import instinct
from agents.search.showman.openings import Openings, offer_openings, opening_of, spell_openings
from agents.search.showman.rival import Rival, distance, imitate, learn_habits, take_over
from agents.search.showman.showmanship import Outcome, showmanship


class Mind(Record):
    """All that `showman` remembers, and its room to think."""

    side: Byte
    openings: Openings
    rival: Rival
    present: Present
    aim: Aim
    # In the decision under way.
    front: bool
    luck: Dice
    # In the playout under way.
    dice: Dice
    keys: KeyHistory
    fight: Fight


def wake(mind: Mind, side: int, seed: int) -> None:
    mind.aim.coin = 1 if seed % 2 else -1
    mind.side = side
    mind.rival.side = 1 - side
    spell_openings(mind.openings)


@inlined
def witness(mind: Mind, matchup: Matchup, seen: Fight, frame: int, held_keys: int) -> None:
    write_diary(mind.present, frame, held_keys)
    learn_habits(mind.rival, seen, matchup)
    watch_self(mind.aim, seen, matchup, mind.side)


@inlined
def prepare(mind: Mind, matchup: Matchup, seen: Fight, target: float, menu: Menu, dice: Dice) -> bool:
    """Guesses the present and fills the menu. Returns the facing that most guesses give the agent."""
    branch(dice, 0, mind.rival.dice)
    branch(dice, 1, mind.luck)
    guess_present(mind.present, seen, matchup, mind.rival)
    facing_right, in_air, energy, lead = 0, 0, 0, 0
    for index in range(GUESSES):
        guess = mind.present.guesses[index]
        me = fighter_on(guess, mind.side)
        facing_right += me.front
        in_air += me.state == State.AIR
        energy = max(energy, me.energy)
        lead += me.hp - fighter_on(guess, 1 - mind.side).hp
    take_aim(mind.aim, target, lead / GUESSES, seen, matchup, mind.side)
    offer_openings(menu, character_on(matchup, mind.side), 2 * in_air > GUESSES, energy, mind.aim)
    mind.front = 2 * facing_right > GUESSES
    return mind.front


@inlined
def spar(mind: Mind, matchup: Matchup, action: int, trial: int, frames: int) -> float:
    """Every opening's nth trial has the same guess and the same luck, so fewer trials tell them apart."""
    copy_fight(mind.present.guesses[trial % GUESSES], mind.fight)
    mind.keys = mind.present.keys
    branch(mind.luck, 2 * trial, mind.dice)
    branch(mind.luck, 2 * trial + 1, mind.rival.dice)
    take_over(mind.rival, mind.fight)
    return showmanship(_play(mind, matchup, action, frames), mind.aim)


@inlined
def _play(mind: Mind, matchup: Matchup, action: int, frames: int) -> Outcome:
    fight, target = mind.fight, mind.aim.target
    me, opp = fighter_on(fight, mind.side), fighter_on(fight, 1 - mind.side)
    character, opening = character_on(matchup, mind.side), opening_of(mind.openings, action, mind.front)
    opp_hp, my_hp, total_miss, blundered, result = opp.hp, me.hp, 0.0, 0, 0
    for frame in range(frames):
        if frame < opening.count:
            was_free = me.control
            take_keys(me, character, mind.keys, opening.keys[frame])
            action = me.action if was_free else action
        elif me.control:
            shortfall = target - (me.hp - opp.hp)
            grant_wish(me, character, instinct(fight, matchup, mind.side, shortfall, mind.dice))
        imitate(mind.rival, fight, matchup)
        hp, is_exposed = me.hp, me.action <= Action.DASH  # standing, walking or dashing
        advance(fight, matchup)
        blundered += hp - me.hp if is_exposed else 0
        total_miss += abs(me.hp - opp.hp - target)
        if result == 0 and matchup.start_hp > 0 and is_over(fight, matchup):
            result = sign(me.hp - opp.hp)
    return Outcome(
        opening=action,
        mean_miss=total_miss / frames,
        surplus=me.hp - opp.hp - target,
        dealt=opp_hp - opp.hp,
        taken=my_hp - me.hp,
        blundered=blundered,
        distance=distance(fight, matchup),
        energy=me.energy,
        opp_energy=opp.energy,
        result=result,
    )
