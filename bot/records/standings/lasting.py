"""What the ladder and the belt take over from earlier nights: the best floor, holders and fighters."""

import time
from collections import deque
from dataclasses import replace
from itertools import islice

from bot.crowd.events import Viewer, Voter
from bot.records.names.gate import Gate
from bot.records.standings.fighters import Reign
from bot.records.standings.store import Calendar, Store
from bot.show.events import Joined, Recalled, ShowEvent
from bot.show.queue import Member
from bot.show.ringside import pattern_of
from bot.show.show import Show
from common.leaderboard import BestFloor, Callout, Holder

_SHOWN = 5
_FETCHED = 100  # rows, since some may not be named


class Lasting:
    """Its `look_up` belongs to the thread that waits for the disk, and all else to the event loop."""

    def __init__(self, show: Show) -> None:
        self._show = show
        self._best: tuple[Calendar, tuple[Viewer, ...]] = Calendar(""), ()
        self._reigns: list[Reign] = []
        self._met: set[Voter] = set()
        self._has_sought_holder = False
        self._unknown: deque[Viewer] = deque()
        self._found: deque[tuple[Viewer, Recalled]] = deque()

    def listen(self, event: ShowEvent) -> None:
        if isinstance(event, Joined) and event.voter not in self._met:
            self._met.add(event.voter)
            self._unknown.append(event.who)

    def look_up(self, store: Store, now: Calendar, *, has_changed: bool) -> None:
        fighters = store.fighters(now)
        if has_changed:
            self._best = now, tuple(islice(store.record_holders(now), _FETCHED))
            self._reigns = fighters.reigns(_FETCHED)
        ringside = self._show.ringside
        if (ringside.is_for_belt or ringside.queue.holder) and not self._has_sought_holder:
            for reign in fighters.reigns(1):
                if not reign.has_ended and (its := fighters.of(reign.holder.voter)):
                    self._found.append((reign.holder, replace(its, defences=reign.defences)))
            self._has_sought_holder = True
        while self._unknown:
            if its := fighters.of((viewer := self._unknown[0]).voter):
                self._found.append((viewer, its))
            self._unknown.popleft()

    def hand_over(self, gate: Gate) -> None:
        """What has been found, to the show. Somebody may have asked to be forgotten meanwhile."""
        has_news = bool(self._found)
        while self._found:
            viewer, its = self._found.popleft()
            if not (gate.rules and "forgotten" in gate.rules.marks_of(viewer)):
                self._show.ringside.recall(viewer, replace(its, time=self._show.time))
        if has_news:
            self._show.rounds.note_queue()

    def best_floor(self, gate: Gate) -> BestFloor:
        now, holders = self._best
        if not now.best_reached:
            return BestFloor()
        callers = tuple(islice(filter(None, map(gate.shown, holders)), _SHOWN))
        return BestFloor(now.best_floor, _date(now.best_reached), callers, now.best_reached == now.last_round)

    def holders(self, gate: Gate) -> tuple[Holder, ...]:
        named = (Holder(gate.shown(each.holder), _date(each.began), each.defences) for each in self._reigns)
        return tuple(islice((each for each in named if each.name), 2 * _SHOWN))


def with_fighter(callout: Callout, viewer: Viewer, its: Recalled | None) -> Callout:
    if not its:
        return callout
    fighter = Member("", viewer, pattern_of(viewer), its.body, its.colour, its.wins).fighter(has_belt=False)
    return callout._replace(wins=its.wins, losses=its.losses, look=fighter.look)


def _date(utc: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(utc))
