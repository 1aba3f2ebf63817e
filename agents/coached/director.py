"""Presses both fighters' keys. While one scene ends it rehearses the next, one take a frame."""

from collections import deque
from collections.abc import Callable
from random import Random

from agents.coached.exchange import Exchange
from agents.coached.rehearsal import PAUSE, Rehearsal, Verdict
from agents.coached.repertoire import Repertoire
from agents.coached.take import Cue, Take
from agents.engine.commands import BUTTONS
from agents.engine.constants import KEY_MEMORY, UNSEEN_FRAMES, Key
from agents.engine.frame import new_timeline
from agents.engine.state import Fight, Matchup
from agents.players.natural.style import Style
from agents.ultimates import Ultimates
from common.coaching import Coaching
from common.model import P1, P2, Pair

_LOOK_AHEAD = 30  # frames before the end of a scene at which rehearsals of the next start


class Director:
    """`fill_energy` raises a side's energy to an amount. Without it, a fighter uses what it can afford."""

    def __init__(
        self,
        matchup: Matchup,
        styles: Pair[Style],
        random: Random,
        fill_energy: Callable[[int, int], None] | None,
    ) -> None:
        self.ultimates = Ultimates(matchup, None)  # whoever watches the round must let them follow
        self._cast = Repertoire(matchup.p1, styles[P1], random), Repertoire(matchup.p2, styles[P2], random)
        self._timeline, self._random, self._fill_energy = new_timeline(matchup), random, fill_energy
        self._played = deque([Cue()] * (KEY_MEMORY + UNSEEN_FRAMES), maxlen=KEY_MEMORY + UNSEEN_FRAMES)
        self._script: list[Cue] = []
        self._verdicts: list[Verdict] = []
        self._frame = -1
        start_hp = int(matchup.start_hps[P1]), int(matchup.start_hps[P2])
        self._exchange = Exchange(Coaching((None, None), start_hp, 0), 0, start_hp)
        self.coaching: Coaching | None = None  # the latest
        self._news: Coaching | None = None  # that, until the rehearsals have taken it up
        self._ultimate_side: int | None = None  # until it is thrown
        self._held = Cue()

    def coach(self, coaching: Coaching) -> None:
        self.coaching = self._news = coaching
        self._ultimate_side = coaching.ultimate
        self._cut()

    def act(self, frame: int, seen: Fight | None) -> Pair[int]:
        """The keys of the next frame, from the late frame that any player sees."""
        # A real game may skip frames, and then holds the last keys through them.
        skipped = frame - self._frame - 1
        self._played.extend([self._held] * (skipped + 1))
        self._frame = frame
        if any(cue != self._held for cue in self._script[:skipped]):
            self._cut()
        else:
            del self._script[:skipped]
        if seen is not None and len(self._script) <= _LOOK_AHEAD:
            self._rehearse(seen)
        self._held = self._script.pop(0) if self._script else Cue()
        for side, energy in enumerate(self._held.energy):
            if energy and self._fill_energy:
                self._fill_energy(side, energy)
        if self._held.ultimate:
            self._ultimate_side = None
            self.ultimates.call(*self._held.ultimate)
        return self._held.keys

    def _cut(self) -> None:
        """Drops the rest of the scene. A guard stays up until the next one."""
        p1, p2 = (keys & ~(BUTTONS | Key.U) for keys in self._held.keys)
        self._script = [Cue((p1, p2))] * PAUSE
        self._verdicts.clear()

    def _rehearse(self, seen: Fight) -> None:
        is_last_chance = len(self._script) <= 1
        self._verdicts.append(self._new_rehearsal(seen).scene(self._ultimate_side))
        if is_last_chance:
            self._verdicts.append(self._new_rehearsal(seen).step())
        best = min(self._verdicts, key=lambda each: (each.faults, each.slowness))
        # A knock-out is to come soon, so all of its takes are tried. Otherwise the first good one will do.
        if is_last_chance or (not best.faults and self._exchange.doomed is None):
            self._verdicts.clear()
            self._script += best.cues

    def _new_rehearsal(self, seen: Fight) -> Rehearsal:
        lead_in = [*self._played, *self._script]
        take = Take(self._timeline, seen, lead_in, self._cast, has_gifts=self._fill_energy is not None)
        if self._news:
            self._exchange, self._news = Exchange(self._news, self._frame, take.hp), None
        return Rehearsal(take, self._exchange, self._frame + len(self._script), self._random)
