"""A person's play as cases: what they saw in a frame, and the keys that they pressed next."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from agents.engine.boxes import body, centre
from agents.engine.commands import TYPABLE, mirrored
from agents.engine.constants import FLOOR, STAGE_WIDTH, UNSEEN_FRAMES, Action, Key
from agents.engine.state import Character, Fighter
from agents.players.ghost.files import Ghost, GhostRound, ghost_path, load_ghost

KEPT_FRAMES = 30  # of keys, in a case

_BLOCK = 40  # cases. Neighbours in time are nearly the same, so only the nearest of each block is offered
_LONGEST_PAUSE = 180  # frames without a key. In a longer one the person was reading chat

# Actions that look alike to a player: each group runs from its number to the next.
_GROUP_STARTS = (
    Action.NEUTRAL,
    Action.FORWARD_WALK,
    Action.BACK_STEP,
    Action.JUMP,
    Action.STAND_GUARD,
    Action.STAND_RECOV,
    Action.CHANGE_DOWN,
    Action.THROW_A,
    Action.STAND_D_DF_FA,
)
_GROUPS = np.eye(len(_GROUP_STARTS))[np.searchsorted(_GROUP_STARTS, np.arange(len(Action)), side="right") - 1]
_KEYS = np.array([[bool(keys & key) for key in Key] for keys in range(128)], dtype=float)
MIRRORED = np.array([mirrored(keys) for keys in range(128)], dtype=np.uint8)
IS_CHOSEN_STEP = ~np.eye(len(Action), dtype=bool) & np.array([action in TYPABLE for action in Action])


class Situation(NamedTuple):
    """Numbers, or arrays with an entry for each case."""

    # Now.
    can_act: Any
    locked_frames: Any  # since it last could
    keys: Any  # as if it faced right
    # In the frame that a player is shown.
    energy: Any
    action: Any
    x: Any
    height: Any
    other_action: Any
    other_x: Any
    other_height: Any


def place_of(fighter: Fighter, character: Character) -> tuple[int, int]:
    """Its `x` and `height`."""
    return centre(fighter, character), FLOOR - body(fighter, character).bottom


def _features(now: Situation) -> NDArray[np.float32]:
    """A row for each feature, scaled so that 1 is a difference that would change what a person does."""
    room_behind = np.where(now.other_x > now.x, now.x, STAGE_WIDTH - now.x)
    numbers = [
        3.0 * now.can_act,
        np.minimum(now.locked_frames, 40) / 12,
        np.minimum(abs(now.other_x - now.x), 450) / 60,
        now.height / 70,
        now.other_height / 150,
        np.minimum(now.energy, 160) / 120,
        np.minimum(room_behind, 150) / 200,
    ]
    rows = [numbers, _KEYS[now.keys].T, 0.7 * _GROUPS[now.action].T, 0.5 * _GROUPS[now.other_action].T]
    return np.concatenate(rows, dtype=np.float32)


@dataclass(frozen=True)
class Cases:
    character: str
    features: NDArray[np.float32]
    norms: NDArray[np.float32]  # each case's squared length; infinite for a case that is never offered
    keys: NDArray[np.uint8]  # a row of the next keys for each case, as if it faced right
    can_act: NDArray[np.bool_]
    steps: NDArray[np.float64]  # how often the person chose each action (column) while in another (row)

    def nearest(self, situation: Situation, count: int) -> list[int]:
        # Not a matrix product, whose threads would keep a second core busy.
        distances = self.norms - np.einsum("f,fc->c", 2 * _features(situation), self.features)
        best = distances.reshape(-1, _BLOCK).argmin(axis=1) + np.arange(0, len(distances), _BLOCK)
        return [
            int(case)
            for case in best[np.argsort(distances[best], kind="stable")[:count]]
            if self.is_usable(case)
        ]

    def is_usable(self, case: int) -> bool:
        return case < len(self.norms) and bool(np.isfinite(self.norms[case]))


def load_cases(name: str) -> Cases:
    """Read again only when the ghost has been renewed."""
    path = ghost_path(name)
    status = path.stat() if path.exists() else None
    return _load_cases(name, (path, status and (status.st_mtime_ns, status.st_size)))


@lru_cache(maxsize=2)
def _load_cases(name: str, _version: object) -> Cases:
    return cases_of(load_ghost(name))


def cases_of(ghost: Ghost) -> Cases:
    parts = [_cases_of_round(each, ghost.character) for each in ghost.rounds]
    return Cases(
        character=ghost.character,
        features=np.concatenate([part.features for part in parts], axis=1),
        norms=np.concatenate([part.norms for part in parts]),
        keys=np.concatenate([part.keys for part in parts]),
        can_act=np.concatenate([part.can_act for part in parts]),
        steps=np.sum([part.steps for part in parts], axis=0),
    )


def _cases_of_round(played: GhostRound, character: str) -> Cases:
    """One for each frame, and then enough unusable ones to fill the last block."""
    length = len(played.keys)
    frames = np.arange(-(-length // _BLOCK) * _BLOCK)
    padding = len(frames) + KEPT_FRAMES - length
    column = {name: np.pad(values, (0, padding), mode="edge") for name, values in played}
    can_act, front, action = column["can_act"] > 0, column["front"][frames] > 0, column["action"]

    keys = sliding_window_view(column["keys"].astype(np.uint8), KEPT_FRAMES + 1)
    keys = np.where(front[:, None], keys, MIRRORED[keys])
    seen = {name: column[name][np.maximum(frames - UNSEEN_FRAMES, 0)] for name in Situation._fields[3:]}
    features = _features(Situation(can_act[frames], _frames_since(can_act)[frames], keys[:, 0], **seen))

    is_pressing = column["keys"] != 0
    pause = _frames_since(is_pressing) + _frames_since(is_pressing[::-1])[::-1]
    is_usable = (frames < length - KEPT_FRAMES) & (pause[frames] <= _LONGEST_PAUSE)
    norms = np.where(is_usable, (features**2).sum(axis=0), np.inf).astype(np.float32)
    steps = np.zeros((len(Action), len(Action)))
    np.add.at(steps, (action[:-1], action[1:]), IS_CHOSEN_STEP[action[:-1], action[1:]] & can_act[:-1])
    return Cases(character, features, norms, keys[:, 1:], can_act[frames], steps)


def _frames_since(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    frames = np.arange(len(flags))
    return frames - np.maximum.accumulate(np.where(flags, frames, -1))
