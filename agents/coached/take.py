"""One rehearsal of a scene, in the engine. Both fighters' keys are known, so it goes as the game will."""

from collections.abc import Sequence
from typing import NamedTuple

from agents.coached.repertoire import Repertoire
from agents.engine.boxes import Box, body
from agents.engine.commands import keys_for
from agents.engine.constants import KEY_MEMORY, MAX_ENERGY, STAGE_WIDTH, Action, State
from agents.engine.frame import Timeline, play_frame
from agents.engine.state import Fight, Fighter, fighter_on
from common.model import P1, P2, Pair

_STEP = 2  # frames between looks at the fight, which Python is slow to read
_LONGEST_WAIT = 150  # frames
_DASH_FROM = 70  # pixels


class Cue(NamedTuple):
    """What goes into one frame."""

    keys: Pair[int] = (0, 0)
    energy: Pair[int] = (0, 0)  # each is given what it lacks of this


class Take:
    """It starts where `lead_in` ends. Those are the cues from KEY_MEMORY frames before `seen` onwards."""

    def __init__(
        self, timeline: Timeline, seen: Fight, lead_in: Sequence[Cue], cast: Pair[Repertoire], *, gifts: bool
    ) -> None:
        self.cast, self._timeline, self._has_gifts = cast, timeline, gifts
        self._fights, self._frame = list(timeline.fights), int(seen.frame)
        self.cues: list[Cue] = []
        for cue in lead_in[:KEY_MEMORY]:  # only to fill the game's memory of the keys
            play_frame(timeline, 0, *cue.keys)
        timeline.fights[self._frame % len(self._fights)] = seen
        for cue in lead_in[KEY_MEMORY:]:
            self._play(cue)
        self.cues.clear()
        self.stances = [Action.STAND, Action.STAND]  # what each holds while it does nothing else
        self.slips = 0  # moves that did not go as the scene meant them

    def energy(self, side: int) -> int:
        return MAX_ENERGY if self._has_gifts else int(self._fighter(side).energy)

    def gap(self) -> int:
        p1, p2 = self._body(P1), self._body(P2)
        return int(max(p1.left - p2.right, p2.left - p1.right))

    def room_behind(self, side: int) -> int:
        box = self._body(side)
        return int(box.left if self._fighter(side).front else STAGE_WIDTH - box.right)

    def wait(self, frames: int) -> None:
        cue = Cue((self._keys(P1, self.stances[P1])[0], self._keys(P2, self.stances[P2])[0]))
        for _ in range(frames):
            self._play(cue)

    def wait_for(self, *sides: int) -> None:
        """Until these can act, and no shot is in the air."""
        for _ in range(0, _LONGEST_WAIT, _STEP):
            if all(self._is_free[side] for side in sides) and not self._fight().projectile_count:
                return
            self.wait(_STEP)

    def close_in(self, side: int, gap: int) -> None:
        """Until the side can act within `gap` of the other, and the other is on its feet."""
        stance = self.stances[side]
        if self._is_free[side] and self.gap() > gap + _DASH_FROM:
            self.do({side: Action.DASH})
        for _ in range(0, _LONGEST_WAIT, _STEP):
            is_near = self.gap() <= max(gap, 10)
            self.stances[side] = stance if is_near else Action.FORWARD_WALK
            if is_near and self._is_free[side] and self._fighter(1 - side).state < State.AIR:
                break
            self.wait(_STEP)
        self.stances[side] = stance

    def do(self, actions: dict[int, Action]) -> None:
        """Types an action for one side or for both, so that they start in the same frame."""
        typed = [self._keys(side, actions.get(side, self.stances[side])) for side in (P1, P2)]
        for left in range(max(map(len, typed)), 0, -1):
            p1, p2 = (keys[max(len(keys) - left, 0)] for keys in typed)
            self._play(Cue((p1, p2), self._costs(actions) if left == 1 and self._has_gifts else (0, 0)))
        self.slips += any(
            action >= Action.THROW_A and self._fighter(side).action != action
            for side, action in actions.items()
        )

    def _costs(self, actions: dict[int, Action]) -> Pair[int]:
        p1, p2 = (-self.cast[side].moves[actions.get(side, Action.STAND)].start_energy for side in (P1, P2))
        return p1, p2

    def _play(self, cue: Cue) -> None:
        for side, energy in enumerate(cue.energy):
            if energy:
                self._fighter(side).energy = max(self._fighter(side).energy, energy)
        self._frame += 1
        self.hp, self._is_free, _ = play_frame(self._timeline, self._frame, *cue.keys)
        self.cues.append(cue)

    def _keys(self, side: int, action: Action) -> tuple[int, ...]:
        return keys_for(action, front=bool(self._fighter(side).front))

    def _fight(self) -> Fight:
        return self._fights[self._frame % len(self._fights)]

    def _fighter(self, side: int) -> Fighter:
        return fighter_on(self._fight(), side)

    def _body(self, side: int) -> Box:
        return body(self._fighter(side), self.cast[side].character)
