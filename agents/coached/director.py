"""Presses both fighters' keys. While one scene ends it rehearses the next, one take a frame."""

from collections import deque
from collections.abc import Callable
from math import inf
from random import Random
from typing import NamedTuple

from agents.coached.exchange import Exchange
from agents.coached.repertoire import Repertoire
from agents.coached.scenes import Scenes
from agents.coached.take import Cue, Take
from agents.engine.commands import BUTTONS
from agents.engine.constants import KEY_MEMORY, UNSEEN_FRAMES, Action, Key
from agents.engine.frame import new_timeline
from agents.engine.state import Fight, Matchup
from agents.players.natural.style import Style
from agents.ultimates import Ultimates, strongest_move
from common.coaching import Coaching
from common.model import P1, P2, Pair, paired

# In frames.
_LOOK_AHEAD = 30  # rehearsals start this long before a scene ends
_PAUSE = 8  # between a scene that is cut short and the next
_SHOWN_BY = 85  # from the start of the scene that shows the calls to each fighter's first attack
_GETTING_UP = 20  # are kept free before the next reveal

_SMALL_ARREARS = 12  # HP that are due, and that a scene may leave to the next
_PAUSE_FAULTS = 1.5  # so a take with one slip is played, and a worse one is not


class _Choice(NamedTuple):
    faults: float
    slowness: float
    cues: list[Cue]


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
        self._ultimate_side: int | None = None  # until it is thrown
        self._held = Cue()

    def coach(self, coaching: Coaching) -> None:
        self.coaching = self._news = coaching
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
        """A guard stays up meanwhile."""
        p1, p2 = (keys & ~(BUTTONS | Key.U) for keys in self._held.keys)
        self._script = [Cue((p1, p2))] * _PAUSE
        self._choices.clear()

    def _rehearse(self, seen: Fight) -> None:
        self._choices.append(self._try(seen, self._stage))
        if len(self._script) <= 1:
            self._choices.append(self._try(seen, self._pause))
        best = min(self._choices, key=lambda each: (each.faults, each.slowness))
        # A knock-out is to come soon, so all of its takes are tried. Otherwise the first good one will do.
        if len(self._script) <= 1 or (not best.faults and self._exchange.doomed is None):
            self._choices.clear()
            self._script += best.cues

    def _try(self, seen: Fight, stage: Callable[[Take, int], tuple[Pair[int], float]]) -> _Choice:
        """`stage` plays the take. It returns the HP that each may lose in it, and faults of its own."""
        lead_in = [*self._played, *self._script]
        take = Take(self._timeline, seen, lead_in, self._cast, gifts=self._fill_energy is not None)
        if self._news:
            self._exchange = Exchange(self._news, self._frame, take.hp)
            self._ultimate_side, self._news = self._news.ultimate, None
        hp = take.hp
        take.settle()
        allowed, faults = stage(take, self._frame + len(self._script))
        take.wait(_PAUSE - len(take.cues))
        lost = [hp[side] - take.hp[side] for side in (P1, P2)]
        faults += take.slips + 2 * sum(max(lost[side] - allowed[side], 0) for side in (P1, P2))
        is_fatal = any(take.hp[side] <= 0 and side != self._exchange.doomed for side in (P1, P2))
        return _Choice(inf if is_fatal else faults, -sum(lost) / len(take.cues), take.cues)

    def _pause(self, take: Take, frame: int) -> tuple[Pair[int], float]:
        return self._exchange.allowed(frame, take.hp), _PAUSE_FAULTS

    def _stage(self, take: Take, frame: int) -> tuple[Pair[int], float]:
        exchange, thrower = self._exchange, self._ultimate_side
        allowed, doomed = exchange.allowed(frame, take.hp), exchange.doomed
        saves_last_blow = doomed is not None and thrower == 1 - doomed
        if doomed is not None and saves_last_blow:
            allowed = paired(doomed, take.hp[doomed] - 1, allowed[1 - doomed])
        scenes = Scenes(take, allowed, self._random)
        if exchange.is_opening(frame):
            scenes.show_calls(exchange.coaching.moves, exchange.winner)
            return allowed, max(max(take.first_attacks.values(), default=0) - _SHOWN_BY, 0) / 1000
        if thrower is not None and (ultimate := self._ultimate(take, thrower)):
            scenes.unleash(thrower, ultimate)
            return paired(thrower, 0, take.cast[thrower].moves[ultimate].damage + 5), 0
        if doomed is not None:
            scenes.rout(
                1 - doomed, take.energy(1 - doomed) if self._fill_energy or not saves_last_blow else 0
            )
        elif exchange.is_quiet(frame):
            scenes.spar()
        else:
            scenes.brawl(exchange.coaching.moves, exchange.winner)
            arrears = max(max(exchange.allowed(frame, take.hp)) - _SMALL_ARREARS, 0)
            return allowed, (len(take.cues) > exchange.frames_left(frame) - _GETTING_UP) + arrears / 100
        return allowed, 0

    def _ultimate(self, take: Take, side: int) -> Action | None:
        """A lesser move stands in for one that would deal too much. One that is to knock out comes last."""
        character, hp = self._cast[side].character, take.hp[1 - side]
        if self._exchange.doomed != 1 - side:
            return strongest_move(
                character, take.energy(side), self._exchange.allowed_for_ultimate(1 - side, hp)
            )
        move = strongest_move(character, take.energy(side))
        return move if character.moves[move].damage >= hp else None
