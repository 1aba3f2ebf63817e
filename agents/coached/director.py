"""Presses both fighters' keys. While one scene ends it rehearses the next, one take a frame."""

from collections import deque
from collections.abc import Callable
from math import inf
from random import Random
from typing import NamedTuple

from agents.coached.exchange import Exchange
from agents.coached.repertoire import Repertoire
from agents.coached.scenes import Scene
from agents.coached.take import Cue, Take
from agents.engine.constants import KEY_MEMORY, UNSEEN_FRAMES, Action
from agents.engine.frame import new_timeline
from agents.engine.state import Fight, Matchup
from agents.players.natural.style import Style
from agents.ultimates import Ultimates, strongest_move
from common.coaching import Coaching
from common.model import P1, P2, Pair, paired

_TAKES = 14  # at most, for one scene. So a Coaching is obeyed within this many frames
_LEFT_BY_ULTIMATE = 15  # HP, at least, unless it is to knock out
_ULTIMATE_BY = 180  # frames into an exchange


class _Choice(NamedTuple):
    faults: float
    slowness: float
    cues: list[Cue]
    ultimate: tuple[int, Action] | None = None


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
        self._choices: list[_Choice] = []
        self._frame = -1
        start_hp = int(matchup.start_hps[P1]), int(matchup.start_hps[P2])
        self._exchange = Exchange(Coaching((None, None), start_hp, 0), 0, start_hp)
        self.coaching: Coaching | None = None  # the latest
        self._news: Coaching | None = None  # that, until the rehearsals have taken it up
        self._ultimate_side: int | None = None
        self._held = Cue()

    def coach(self, coaching: Coaching) -> None:
        self.coaching = self._news = coaching
        del self._script[_TAKES:]
        self._choices.clear()

    def act(self, frame: int, seen: Fight | None) -> Pair[int]:
        """The keys of the next frame, from the late frame that any player sees."""
        # A real game may skip frames, and then holds the last keys through them.
        self._played.extend([self._held] * (frame - self._frame))
        del self._script[: frame - self._frame - 1]
        self._frame = frame
        if seen is not None and len(self._script) <= _TAKES:
            self._rehearse(seen)
        self._held = self._script.pop(0) if self._script else Cue()
        for side, energy in enumerate(self._held.energy):
            if energy and self._fill_energy:
                self._fill_energy(side, energy)
        return self._held.keys

    def _rehearse(self, seen: Fight) -> None:
        lead_in = [*self._played, *self._script]
        take = Take(self._timeline, seen, lead_in, self._cast, gifts=self._fill_energy is not None)
        if self._news:
            self._exchange = Exchange(self._news, self._frame, take.hp)
            self._ultimate_side, self._news = self._news.ultimate, None
        self._choices.append(self._try(take))
        best = min(self._choices, key=lambda each: (each.faults, each.slowness))
        if len(self._script) <= 1 or (not best.faults and self._exchange.doomed is None):
            self._choices.clear()
            self._script += best.cues if best.faults < inf else [self._held._replace(energy=(0, 0))] * _TAKES
            if best.ultimate and best.faults < inf:
                self._ultimate_side = None
                self.ultimates.call(*best.ultimate)

    def _try(self, take: Take) -> _Choice:
        exchange, hp, frame = self._exchange, take.hp, self._frame + len(self._script)
        side, kept, ultimate = self._ultimate_side, (0, 0), None
        if side is not None:
            most = inf if exchange.doomed == 1 - side else hp[1 - side] - _LEFT_BY_ULTIMATE
            move = strongest_move(self._cast[side].character, take.energy(side), most)
            damage = self._cast[side].moves[move].damage
            kept = paired(side, 0, damage)
            if hp[1 - side] <= damage or (exchange.doomed is None and frame - exchange.start > _ULTIMATE_BY):
                ultimate = side, move
        allowed = kept if ultimate else exchange.allowed(frame, hp, kept)
        scene = Scene(take, allowed, self._random)
        if ultimate:
            scene.unleash(*ultimate)
        else:
            scene.play(*exchange.cast(frame, hp, allowed, self._random))
        take.wait(max(_TAKES - len(take.cues), 1))
        lost = [hp[each] - take.hp[each] for each in (P1, P2)]
        excess = sum(max(lost[each] - allowed[each], 0) for each in (P1, P2) if each != exchange.doomed)
        is_fatal = any(take.hp[each] <= 0 and each != exchange.doomed for each in (P1, P2))
        faults = inf if is_fatal else excess + 2 * take.slips
        return _Choice(faults, -sum(lost) / len(take.cues), take.cues, ultimate)
