"""The people who fight in a show: it fits `--difficulty auto` to each, and learns from their rounds."""

from collections import deque
from dataclasses import replace
from statistics import fmean

from agents.plan import HUMAN
from bot.fight.messages import RoundPlan
from bot.show.challenger import Challenger, Lesson, Showing, challenger_named
from bot.show.config import ShowConfig
from bot.show.events import RoundStarted, ShowEvent
from bot.show.options import ShowOptions
from bot.show.scoreboard import Scoreboard
from common.model import Corner, Pair, PlayedRound, Second, side_of, skill_level


class Challengers:
    def __init__(self, config: ShowConfig) -> None:
        self.unsaved: deque[Lesson] = deque()
        self._known, self._kind = config.challengers, config.kind
        self._is_auto = False
        self._fs: list[float] = []  # at each second of the round

    def among(self, corners: Pair[Corner]) -> Challenger | None:
        name = next((each.name for each in corners if each.player == HUMAN), None)
        return None if name is None else challenger_named(name, self._known)

    def fit(self, plan: RoundPlan, options: ShowOptions) -> RoundPlan:
        """Call this with the plan of each round that comes next."""
        person = self.among(plan.corners)
        self._is_auto = options.settings.difficulty == "auto" and plan.fight.steers_skill
        if not (person and self._is_auto):
            return plan
        return replace(plan, fight=replace(plan.fight, difficulty=person.difficulty))

    def listen(self, board: Scoreboard, event: ShowEvent) -> None:
        if isinstance(event, RoundStarted):
            self._fs.clear()
        elif isinstance(event, Second) and event.fighting:
            self._fs.append(event.f)
        elif isinstance(event, PlayedRound) and board.has_person and not board.is_person_away:
            self._learn(board, event)

    def _learn(self, board: Scoreboard, played: PlayedRound) -> None:
        """A person really plays in a rehearsal, but nobody really jeers."""
        side, winner = side_of(played.corners, "opponent"), played.result.winner
        showing = self._showing(board, side) if self._is_auto and self._kind != "replay" else None
        has_won = winner == side if self._kind == "live" and winner is not None else None
        if showing or has_won is not None:
            self.unsaved.append(lesson := Lesson(played.corners[side].name, showing, has_won))
            self._known = lesson.applied_to(self._known)

    def _showing(self, board: Scoreboard, side: int) -> Showing | None:
        def damage(by: int) -> int:
            ultimates = (each.outcome.damage for each in board.ultimates if each.outcome and each.side == by)
            return max(board.fight.start_hps[1 - by] - board.hp[1 - by] - sum(ultimates), 0)

        if board.fight.difficulty is None or not self._fs:
            return None
        return Showing(skill_level(board.fight.difficulty, fmean(self._fs)), damage(side), damage(1 - side))
