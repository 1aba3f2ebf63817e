"""Throwing the ultimates that the audience calls for, on behalf of any of crowdfight's players."""

from collections import deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

from agents.engine.commands import keys_for
from agents.engine.constants import FRAMES_PER_SECOND, KEY_MEMORY, MAX_ENERGY, UNSEEN_FRAMES, Action, Key
from agents.engine.frame import new_timeline, play_frame
from agents.engine.state import Fight, Matchup, character_on, fighter_on
from agents.players.player import NO_KEYS, Observation, Player
from agents.ultimates import Ultimates
from common.model import paired

_LONGEST_WAIT = 3 * FRAMES_PER_SECOND // 2  # for a moment at which it would land
_FLIGHT_FRAMES = 70


def without_ultimates(matchup: Matchup, sides: Collection[int]) -> Matchup:
    """The rules as searches should see them. These sides' ultimates belong to the audience.

    So a search can never pay for one, and need not dodge one, since the target moves with its damage.
    """
    copy = Matchup.zeros()
    for name in Matchup.dtype.names or ():
        setattr(copy, name, getattr(matchup, name))
    for side in sides:
        ultimate = character_on(copy, side).moves[Action.STAND_D_DF_FC]
        ultimate.start_energy, ultimate.damage, ultimate.guard_damage = -10 * MAX_ENERGY, 0, 0
    return copy


class _Trial(NamedTuple):
    keys: Sequence[int]
    front: bool
    starts: bool
    lands: bool


class Thrower:
    """Takes over a player's keys until its ultimate is under way.

    With `gives_way` it neither strikes, guards nor jumps during the other fighter's, or half would be wasted.
    """

    def __init__(
        self, player: Player, matchup: Matchup, side: int, ultimates: Ultimates, *, gives_way: bool
    ) -> None:
        self._gives_way = gives_way
        self._player, self._matchup, self._side, self._ultimates = player, matchup, side, ultimates
        self._pressed = deque([NO_KEYS] * (KEY_MEMORY + UNSEEN_FRAMES), maxlen=KEY_MEMORY + UNSEEN_FRAMES)
        self._to_type: deque[int] = deque()
        self._waited = 0

    def act(self, observation: Observation, f: float) -> int:
        keys = self._player.act(observation, f) & ~Key.C
        move = self._ultimates.move_to_throw(self._side)
        self._waited = self._waited + 1 if move else 0
        if self._to_type:
            keys = self._to_type.popleft()
        elif move:
            keys = self._throw_or_wait(move, observation)
        elif self._gives_way and self._ultimates.is_called(1 - self._side):
            keys &= Key.D
        self._pressed.append(keys)
        return keys

    def _throw_or_wait(self, move: Action, observation: Observation) -> int:
        if observation.seen is None or not observation.in_control:
            return NO_KEYS
        trial = self._try(move, observation.seen)
        if trial.lands or (trial.starts and self._waited > _LONGEST_WAIT):
            self._to_type.extend(trial.keys)
            return self._to_type.popleft()
        return keys_for(Action.FORWARD_WALK, front=trial.front)[0] if trial.starts else NO_KEYS

    def _try(self, move: Action, seen: Fight) -> _Trial:
        """Plays the unseen frames, then the command and its attack, against a fighter who presses nothing."""
        timeline, frame = new_timeline(self._matchup), int(seen.frame)
        fights, pressed = timeline.fights, list(self._pressed)
        for keys in pressed[:KEY_MEMORY]:  # only to fill the game's memory of the keys
            play_frame(timeline, 0, *paired(self._side, keys, NO_KEYS))
        fights[frame % len(fights)] = seen

        def play(all_keys: Sequence[int]) -> Fight:
            nonlocal frame
            for keys in all_keys:
                frame += 1
                play_frame(timeline, frame, *paired(self._side, keys, NO_KEYS))
            return fights[frame % len(fights)]

        present = play(pressed[KEY_MEMORY:])
        hp, front = fighter_on(present, 1 - self._side).hp, bool(fighter_on(present, self._side).front)
        command = (NO_KEYS, *keys_for(move, front=front))
        starts = fighter_on(play(command), self._side).action == move
        damage = hp - fighter_on(play([NO_KEYS] * _FLIGHT_FRAMES), 1 - self._side).hp
        lands = starts and damage >= character_on(self._matchup, self._side).moves[move].damage
        return _Trial(command, front, starts, lands)
