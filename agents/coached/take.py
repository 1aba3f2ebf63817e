"""One rehearsal of a scene, in the engine. Both fighters' keys are known, so it goes as the game will."""

from collections.abc import Sequence
from typing import NamedTuple

from agents.coached.repertoire import Repertoire
from agents.engine.boxes import Box, body
from agents.engine.commands import BUTTONS, keys_for
from agents.engine.constants import KEY_MEMORY, MAX_ENERGY, STAGE_WIDTH, Action, State
from agents.engine.frame import Timeline, play_frame
from agents.engine.state import Fight, Fighter, fighter_on
from common.model import P1, P2, Pair

_STEP = 2  # frames between looks at the fight, which Python is slow to read
_LONGEST_WAIT = 90  # frames
_DASH_FROM = 50  # pixels


class Cue(NamedTuple):
    """What goes into one frame."""

    keys: Pair[int] = (0, 0)
    energy: Pair[int] = (0, 0)  # each is given what it lacks of this
    ultimate: tuple[int, Action] | None = None  # the side that is about to start one, and its move


class Take:
    """It starts where `lead_in` ends. Those are the cues from KEY_MEMORY frames before `seen` onwards."""

    def __init__(
        self,
        timeline: Timeline,
        seen: Fight,
        lead_in: Sequence[Cue],
        cast: Pair[Repertoire],
        *,
        has_gifts: bool,
    ) -> None:
        self.cast, self._timeline, self.has_gifts = cast, timeline, has_gifts
        self._fights, self._frame = list(timeline.fights), int(seen.frame)
        self._cues = list(lead_in[:KEY_MEMORY])
        for cue in self._cues:  # only to fill the game's memory of the keys
            play_frame(timeline, 0, *cue.keys)
        timeline.fights[self._frame % len(self._fights)] = seen
        for cue in lead_in[KEY_MEMORY:]:
            self._play(cue)
        self._start = len(lead_in)
        self.stances = [Action.STAND, Action.STAND]  # what each holds while it does nothing else
        self.slips = 0  # moves that did not go as the scene meant them
        self.first_attacks: dict[int, int] = {}  # by side, in frames from the start

    @property
    def cues(self) -> list[Cue]:
        return self._cues[self._start :]

    def energy(self, side: int) -> int:
        return MAX_ENERGY if self.has_gifts else int(self._fighter(side).energy)

    def gap(self) -> int:
        p1, p2 = self._body(P1), self._body(P2)
        return int(max(p1.left - p2.right, p2.left - p1.right))

    def room_behind(self, side: int) -> int:
        box = self._body(side)
        return int(box.left if self._fighter(side).front else STAGE_WIDTH - box.right)

    def wait(self, frames: int) -> None:
        for frame in range(frames):
            # Only the first frame of a stance may need other keys than the rest.
            self._play(Cue(self._stance_keys()) if frame < 2 else self._cues[-1])

    def wait_for(self, *sides: int) -> None:
        """Until these can act on the ground, and no shot is in the air."""
        for _ in range(0, 2 * _LONGEST_WAIT, _STEP):
            if all(map(self._is_ready, sides)) and not self._fight().projectile_count:
                return
            self.wait(_STEP)

    def settle(self) -> None:
        """Guards against an attack that is under way, as one may be when a scene was cut short."""
        attackers = [side for side in (P1, P2) if self._fighter(side).action >= Action.STAND_A]
        for side in attackers:
            self.stances[1 - side] = self.cast[side].guard_against(self._fighter(side).action)
        self.wait(max(map(self._frames_of_danger, attackers), default=0))
        self.wait_for()
        self.stances = [Action.STAND, Action.STAND]

    def close_in(self, side: int, gap: int) -> None:
        """Until the side can act within `gap` of the other, and the other is on its feet."""
        stance = self.stances[side]
        for _ in range(0, _LONGEST_WAIT, _STEP):
            way, other = self.gap() - max(gap, 10), self._fighter(1 - side)
            is_up = other.state < State.AIR and other.action != Action.THROW_SUFFER
            if way <= 0 and is_up and self._is_ready(side):
                break
            if way > _DASH_FROM and self._is_ready(side) and self._fighter(side).action != Action.DASH:
                self.do({side: Action.DASH})
            self.stances[side] = Action.FORWARD_WALK if way > 0 else stance
            self.wait(_STEP)
        self.stances[side] = stance

    def do(self, actions: dict[int, Action]) -> None:
        """Types an action for one side or for both, so that they start in the same frame."""
        typed = {side: keys_for(action, front=self._faces_right(side)) for side, action in actions.items()}
        for left in range(max(map(len, typed.values()), default=0), 0, -1):
            p1, p2 = (
                typed[side][-left] if len(typed.get(side, ())) >= left else keys
                for side, keys in enumerate(self._stance_keys())
            )
            self._play(Cue((p1, p2), self._costs(actions) if left == 1 and self.has_gifts else (0, 0)))
        for side, action in actions.items():
            self.stances[side] = Action.STAND
            if action >= Action.THROW_A:
                self.first_attacks.setdefault(side, len(self._cues) - self._start)
                self.slips += int(self._fighter(side).action != action)

    def mark_ultimate(self, side: int, move: Action) -> None:
        """As what the last frame started. It is announced a frame before that."""
        self._cues[-2] = self._cues[-2]._replace(ultimate=(side, move))

    def _stance_keys(self) -> Pair[int]:
        return self._keys_to_hold(P1), self._keys_to_hold(P2)

    def _keys_to_hold(self, side: int) -> int:
        stance = self.stances[side]
        if stance == Action.STAND:
            return 0
        front = self._faces_right(side)
        keys = keys_for(stance, front=front)[0]
        if stance == Action.STAND_GUARD and (
            not self._cues[-1].keys[side] or self._fighter(side).action == Action.BACK_STEP
        ):
            # A second tap of back is a back step, unless another direction comes between.
            levers = (cue.keys[side] & ~BUTTONS for cue in reversed(self._cues[-KEY_MEMORY:]))
            if next(filter(None, levers), 0) == keys:
                return keys_for(Action.CROUCH_GUARD, front=front)[0]
        return keys

    def _costs(self, actions: dict[int, Action]) -> Pair[int]:
        p1, p2 = (-self.cast[side].moves[actions.get(side, Action.STAND)].start_energy for side in (P1, P2))
        return p1, p2

    def _play(self, cue: Cue) -> None:
        for side, energy in enumerate(cue.energy):
            if energy:
                self._fighter(side).energy = max(self._fighter(side).energy, energy)
        self._frame += 1
        self.hp, self._in_control, _ = play_frame(self._timeline, self._frame, *cue.keys)
        self._cues.append(cue)

    def _frames_of_danger(self, side: int) -> int:
        fighter = self._fighter(side)
        move = self.cast[side].moves[fighter.action]
        return int(move.startup + move.active + 1 - (move.length - fighter.remaining))

    def _is_ready(self, side: int) -> bool:
        return self._in_control[side] and self._fighter(side).state < State.AIR

    def _faces_right(self, side: int) -> bool:
        return bool(self._fighter(side).front)

    def _fight(self) -> Fight:
        return self._fights[self._frame % len(self._fights)]

    def _fighter(self, side: int) -> Fighter:
        return fighter_on(self._fight(), side)

    def _body(self, side: int) -> Box:
        return body(self._fighter(side), self.cast[side].character)
