"""The built-in game: the engine, with the real game's delay."""

from agents.engine.constants import UNSEEN_FRAMES
from agents.engine.frame import Timeline, give_energy, new_timeline, play_frame
from agents.engine.state import fighter_on
from agents.fighters import ALL_ROUNDER
from agents.games.game import Answer, Tick, judge, load_setup
from agents.games.pacing import Pacer
from agents.plan import FightPlan
from common.errors import SettingsError
from common.model import P1, P2, Pair, RoundResult


class BuiltInGame:
    def __init__(self, plan: FightPlan) -> None:
        for entrant in plan.entrants:
            if entrant.jar:
                raise SettingsError(
                    f"{entrant.player} is a Java AI, which needs the real game. Add --game-dir."
                )
        self.setup = load_setup(
            plan, rules=plan.rules or "7.1", folder=plan.characters, usual_character=ALL_ROUNDER
        )
        self._speed = plan.speed
        self._wanted_energy: dict[int, int] = {}

    def fill_energy(self, side: int, energy: int) -> None:
        """The side has at least this much when the next frame begins."""
        self._wanted_energy[side] = energy

    def play_round(self, answer: Answer) -> RoundResult:
        timeline = new_timeline(self.setup.matchup)
        fights = list(timeline.fights)
        pacer = Pacer(self._speed) if self._speed else None
        keys, frame, is_over = (0, 0), 0, False
        self._wanted_energy.clear()
        while not is_over:
            late = pacer.wait() if pacer else False
            gifts = self._give(timeline, frame) if self._wanted_energy else (0, 0)
            hp, in_control, is_over = play_frame(timeline, frame, *keys)
            hp = int(hp[0]), int(hp[1])  # uncompiled, the engine gives NumPy's, which JSON does not take
            seen = fights[(frame - UNSEEN_FRAMES) % len(fights)] if frame >= UNSEEN_FRAMES else None
            keys = answer(Tick(frame, seen, in_control, fights[frame % len(fights)], hp, keys, late, gifts))
            frame += 1
        return judge(self.setup.matchup, hp, frame)

    def close(self) -> None:
        """There is nothing to release."""

    def _give(self, timeline: Timeline, frame: int) -> Pair[int]:
        before = timeline.fights[(frame - 1) % len(timeline.fights)]
        p1, p2 = (
            max(self._wanted_energy.pop(side, 0) - int(fighter_on(before, side).energy), 0)
            for side in (P1, P2)
        )
        give_energy(timeline, frame, (p1, p2))
        return p1, p2
