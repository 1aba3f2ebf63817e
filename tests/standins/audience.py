"""Simulated viewers, in the place of a replay's log."""

import math
from collections import deque
from random import Random

from bot.app.snapshots import snapshot_of
from bot.crowd.events import Vote
from bot.show.events import RoundStarted
from common.model import PlayedRound, Tuning, corner_of


class Audience:
    duration, is_journal, has_rounds, has_calls = math.inf, False, False, False
    tuning, delay = Tuning(per_round=True), 5

    def __init__(self):
        self.typed = deque()  # in the order of their times

    def join(self, show):
        self.show = show
        show.listeners.append(self.listen)

    def listen(self, event):
        pass

    def until(self, time):
        while self.typed and self.typed[0].time <= time:
            yield self.typed.popleft()


class LateViewers(Audience):
    """Each second that the screen asks for votes, a new viewer answers it. The vote arrives a delay later."""

    def __init__(self, delay, seed):
        super().__init__()
        self.delay, self._chance, self._next = delay, Random(seed), 0
        self.invited = self.wronged = 0
        self._meant = {}  # for whom each viewer voted, since the last result

    def until(self, time):
        if time >= self._next and (screen := snapshot_of(self.show)).stage.votes_open:
            self._next, corner = time + 1, self._chance.choice(screen.invited)
            self._meant[viewer := str(self.invited)] = corner.fighter.id
            self.typed.append(Vote(time + self.delay, viewer, "", corner.team))
            self.invited += 1
        return super().until(time)

    def listen(self, event):
        if isinstance(event, PlayedRound):
            votes = self.show.crowd.round_votes
            counted = {vote.viewer: corner_of(event.corners, vote.team).fighter.id for vote in votes}
            self.wronged += len(self._meant.items() - counted.items())
            self._meant = {}


class Room(Audience):
    """`cheers` and `jeers` viewers type once in `every` seconds. `calm` ones cheer once a round."""

    def __init__(self, seed, cheers=0, jeers=0, *, calm=0, every=15, is_steady=False):
        super().__init__()
        self._chance, self._cheers, self._viewers, self._calm = Random(seed), cheers, cheers + jeers, calm
        self._gap = lambda: every if is_steady else self._chance.expovariate(self._viewers / every)
        self._next = 0 if self._viewers else math.inf

    def listen(self, event):
        if isinstance(event, RoundStarted):  # some are in time for the bell, and some take half a minute
            times = sorted(event.time + self._chance.uniform(0, 30) for _ in range(self._calm))
            self.typed.extend(Vote(at, f"calm {viewer}", "", "cheer") for viewer, at in enumerate(times))

    def until(self, time):
        due = list(super().until(time))
        while self._next <= time:
            viewer = self._chance.randrange(self._viewers)
            due.append(Vote(self._next, str(viewer), "", "cheer" if viewer < self._cheers else "jeer"))
            self._next += self._gap()
        return sorted(due, key=lambda vote: vote.time)
