"""`rulebot-1` to `rulebot-5`: one rule-based player, with the five dials of the second paper's Fuzzy AI."""

from collections import deque
from dataclasses import dataclass
from random import Random

from agents.engine.commands import keys_for
from agents.engine.constants import Action
from agents.engine.state import Fight
from agents.players.player import NO_KEYS, Observation, Seat
from agents.players.rulebot_rules import HELD, Rules, Situation


@dataclass(frozen=True)
class Dials:
    decision_frames: int  # time between decisions: how long it goes by one look at the fight
    action_frames: int  # time between actions: its pause after each attack or jump
    compliance: float  # the chance that it follows its rules, and does not act on a whim
    aggressiveness: float  # the chance that it attacks or closes in, where the rules leave the choice
    combo_efficiency: float  # the chance that it times each next link of a combo


LEVELS = (
    Dials(decision_frames=48, action_frames=60, compliance=0.40, aggressiveness=0.35, combo_efficiency=0.1),
    Dials(decision_frames=36, action_frames=40, compliance=0.55, aggressiveness=0.50, combo_efficiency=0.3),
    Dials(decision_frames=26, action_frames=24, compliance=0.70, aggressiveness=0.65, combo_efficiency=0.5),
    Dials(decision_frames=16, action_frames=12, compliance=0.85, aggressiveness=0.80, combo_efficiency=0.75),
    Dials(decision_frames=4, action_frames=0, compliance=1.00, aggressiveness=0.95, combo_efficiency=1.0),
)


class RuleBot:
    """Ignores F, and simulates nothing."""

    def __init__(self, dials: Dials, seat: Seat) -> None:
        self._dials = dials
        self._random = Random(seat.seed)
        self._rules = Rules(seat.matchup, seat.side, self._random)
        self._to_type: deque[int] = deque()
        self._combo: deque[int] = deque()
        self._situation: Situation | None = None
        self._looked_at = 0
        self._pause = 0

    def act(self, observation: Observation, f: float) -> int:
        if not self._to_type and observation.in_control and observation.seen is not None:
            self._combo.clear()  # its last attack ran out, so it missed
            if self._pause:
                self._pause -= 1
            else:
                self._decide(self._look(observation.frame, observation.seen))
        queue = self._to_type or self._combo
        return queue.popleft() if queue else NO_KEYS

    def _look(self, frame: int, seen: Fight) -> Situation:
        if self._situation is None or frame - self._looked_at >= self._dials.decision_frames:
            self._situation, self._looked_at = self._rules.read(seen), frame
        return self._situation

    def _decide(self, situation: Situation) -> None:
        if self._chance(self._dials.compliance):
            action = self._rules.choose(situation, bold=self._chance(self._dials.aggressiveness))
        else:
            action = self._rules.whim()
        keys = keys_for(action, front=situation.front)
        self._to_type.extend(keys)
        if action in HELD:
            self._to_type.extend(keys[-1:] * self._dials.decision_frames)
        else:
            self._add_combo(action, situation)
            self._pause = self._dials.action_frames

    def _add_combo(self, action: Action, situation: Situation) -> None:
        """Typed blind, as it must be with the delay. After a miss the game ignores the links."""
        while (link := self._rules.link(action, situation)) and self._chance(self._dials.combo_efficiency):
            action, frames = link
            keys = keys_for(action, front=situation.front)
            self._combo.extend((NO_KEYS,) * (frames - len(keys)) + keys)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability
