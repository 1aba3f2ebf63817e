"""Simulated callers of the ladder, who see only /state.json, and the odds that the rule gives them."""

from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

from bot.app.snapshots import snapshot_of
from bot.crowd.events import Viewer, Vote
from bot.crowd.requests import Backing, JoinRequest
from bot.formats.bosses import load_bosses
from bot.formats.calls import BEATEN_BY, Exchanges, outcome_of, rivals_move, turned
from bot.formats.ladder import LIVES
from bot.show.queue import Member
from common.model import MOVES
from overlays.snapshot import present_of
from tests.standins.audience import Audience

BOSSES = [each.rival for each in load_bosses(None)]
KINDS = ("guesser", "follower", "knower")


def calls_of(kind, rival, so_far, hint):
    """Those among which such a caller picks."""
    if kind in ("guesser", "absent"):
        return MOVES if kind == "guesser" else [None]
    habit = rival.habit if kind == "knower" else "never"
    return [BEATEN_BY[rivals_move(so_far, hint, habit=habit, whims=0, random=Random(0))]]


def pick_call(kind, state, random):
    if state["belt"]:
        return BEATEN_BY[state["call"]["hint"]]
    rival = BOSSES[(state["ladder"]["floor"] - 1) % len(BOSSES)]
    so_far = Exchanges(rival.ahead, tuple(each["outcome"] for each in state["ladder"]["exchanges"]))
    return random.choice(calls_of(kind, rival, so_far, state["call"]["hint"]))


@cache
def _chances(kind, rival, so_far):
    chances = Counter()
    for hint in MOVES:
        usual = rivals_move(so_far, hint, habit=rival.habit, whims=0, random=Random(0))
        for call in (calls := calls_of(kind, rival, so_far, hint)):
            for move in MOVES:
                chance = rival.whims / 3 + (1 - rival.whims) * (move == usual)
                chances[outcome_of(call, move)] += chance / 3 / len(calls)
    return chances


class Odds(NamedTuple):
    win: float
    open_at_last_call: float  # so that one call wins the fight, and another loses it


@cache
def odds_of(kind, rival, outcomes=()):
    """Exact, for callers who cheer."""
    so_far = Exchanges(rival.ahead, outcomes)
    if outcomes and (verdict := so_far.verdict(support=1)):
        return Odds(verdict == "won", 0)
    chances = _chances(kind, rival, so_far)
    later = {outcome: odds_of(kind, rival, (*outcomes, outcome)) for outcome in chances}
    win, is_open = (sum(chances[each] * later[each][at] for each in chances) for at in (0, 1))
    return Odds(win, later["won"].win - later["lost"].win if so_far.left == 1 else is_open)


def run_of(kind, floor=0, lives=LIVES):
    """The chance of a whole lap, the number of fights to expect, and how many are open at the last call."""
    if floor == len(BOSSES) or not lives:
        return bool(lives), 0, 0
    win, is_open = odds_of(kind, BOSSES[floor])
    ways = zip(run_of(kind, floor + 1, lives), run_of(kind, floor, lives - 1), (0, 1, is_open), strict=True)
    return tuple(win * won + (1 - win) * lost + own for won, lost, own in ways)


@cache
def belt_odds(kinds, patterns, support=0, outcomes=()):
    """The first fighter's chance, to within what is still level after ten exchanges."""
    so_far = Exchanges(0, outcomes, takes_turns=True)
    if outcomes and (verdict := so_far.verdict(support)):
        return verdict == "won"
    if len(outcomes) == 10:
        return 0.5
    caller = so_far.next_caller == "opponent"
    rival = Member("", pattern=patterns[1 - caller]).fighter(has_belt=False).rival
    return sum(
        chance * belt_odds(kinds, patterns, support, (*outcomes, turned(outcome, so_far.next_caller)))
        for outcome, chance in _chances(kinds[caller], rival, Exchanges(0)).items()
    )


class Callers(Audience):
    """They agree on each call, and cheer once a fight. What they type arrives a delay later."""

    def __init__(self, kind, seed, *, count=1, delay=5, retypes=False):
        super().__init__()
        self.kind, self.delay, self._random = kind, delay, Random(seed)
        self._viewers = [Viewer("", str(each), f"Viewer{each}") for each in range(count)]
        self._retypes, self._next, self._picks = retypes, 0, {}

    def until(self, time):
        if time >= self._next:
            self._next = time + 1
            self._answer(present_of(snapshot_of(self.show)), time + self.delay)
        return super().until(time)

    def _answer(self, state, arrival):
        call = state["call"]
        if not call or (call["number"] in self._picks and not self._retypes):
            return
        if call["number"] not in self._picks:
            self._picks[call["number"]] = pick_call(self.kind, state, self._random)
        digit = str(call["digits"][self._picks[call["number"]]])
        self.typed.extend(Backing(arrival, each, digit) for each in self._viewers)
        if state["ladder"] and not state["ladder"]["exchanges"]:
            self.typed.extend(Vote(arrival, each.id, each.name, "cheer") for each in self._viewers)


class Owners(Callers):
    """They all join at once, and follow the hints. Only the call of the one whose turn it is counts."""

    def __init__(self, seed, count):
        super().__init__("follower", seed, count=count)
        self.typed.extend(JoinRequest(0, each) for each in self._viewers)
