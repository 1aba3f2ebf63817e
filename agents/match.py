"""The fight loop. Shows, matches and studies all play their rounds through it."""

import logging
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from random import Random
from types import TracebackType
from typing import Any, Self

from agents.engine.commands import letters_from_keys
from agents.engine.constants import MAX_ENERGY, P1, P2, UNSEEN_FRAMES
from agents.engine.state import new_fight
from agents.engine.views import describe_character, describe_fight
from agents.errors import FightError, PlanError
from agents.games.game import Tick
from agents.games.opening import open_game
from agents.plan import HUMAN, Budget, Entrant, FightPlan, RoundResult
from agents.players.player import NO_KEYS, Observation, Player, Seat
from agents.players.roster import ROSTER
from agents.search.mcts import Effort
from agents.traces.files import End, Recording, unused_recording_path

_log = logging.getLogger(__name__)

Watcher = Callable[[Tick, float], None]


class Match:
    """An open game and who plays in it. `keyboard` gives a person's keys in the built-in game."""

    def __init__(
        self, plan: FightPlan, *, keyboard: Callable[[], int] | None = None, record: Path | None = None
    ) -> None:
        for entrant in plan.entrants:
            check_player(entrant, can_be_human=keyboard is not None or not plan.is_built_in)
        if record:
            unused_recording_path(record)  # fails now, and not after the first round
        if plan.speed or not plan.is_built_in:
            _warm_up(plan)
        self.plan = plan
        self.effort = Effort()  # the agent's
        self._keyboard = keyboard
        self._record = record
        self._game = open_game(plan)
        self.setup = self._game.setup
        p1, p2 = self.setup.characters
        self.sheets = (
            describe_character(p1, self.setup.matchup.p1),
            describe_character(p2, self.setup.matchup.p2),
        )

    def play_round(
        self, number: int, f_at: Callable[[int], float], watch: Watcher | None = None
    ) -> RoundResult:
        """`f_at` is asked on every frame for the agent's F. The opponent always plays at F = 0."""
        side = self.plan.agent_side
        p1, p2 = (self._seat_player(number, P1), self._seat_player(number, P2))
        recording = Recording(self.trace_header()) if self._record else None

        def answer(tick: Tick) -> tuple[int, int]:
            f = f_at(tick.frame)
            if watch:  # first, so that the picture does not wait for the thinking
                watch(tick, f)
            if recording:
                recording.add(self.trace_line(tick, f))
            return (
                p1.act(Observation(tick.frame, tick.seen, tick.in_control[P1]), f if side == P1 else 0.0),
                p2.act(Observation(tick.frame, tick.seen, tick.in_control[P2]), f if side == P2 else 0.0),
            )

        end: End = "stopped"
        try:
            hp, frames = self._game.play_round(answer)
            end = "ko" if self.plan.start_hp and min(hp) <= 0 else "time"
        finally:
            if recording and self._record:
                _save(recording, self._record, end)
        return RoundResult(int(hp[side]), int(hp[1 - side]), frames, knockout=end == "ko")

    def trace_header(self) -> dict[str, Any]:
        """A recording's first line, but for what only the round's end can tell."""
        matchup = self.setup.matchup
        return {
            "version": self.setup.rules,
            "characters": list(self.setup.characters),
            "players": [entrant.player for entrant in self.plan.entrants],
            "agent_side": self.plan.agent_side + 1,
            "mode": "hp" if self.plan.start_hp else "time",
            "start_hp": [self.plan.start_hp] * 2,
            "max_energy": [MAX_ENERGY] * 2,
            "round_frames": self.plan.round_frames,
            "seed": self.plan.seed,
            "initial": describe_fight(new_fight(matchup), matchup),
            "sheets": list(self.sheets),
        }

    def trace_line(self, tick: Tick, f: float) -> dict[str, Any] | None:
        """The shown frame as plain data, for a recording or a page. None if the game shows nothing yet."""
        if tick.shown is None:
            return None
        return {
            "frame": int(tick.shown.frame),
            "keys": [None if keys is None else letters_from_keys(keys) for keys in tick.keys],
            **describe_fight(tick.shown, self.setup.matchup),
            "f": round(f, 4),
        }

    def close(self) -> None:
        self._game.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        self.close()

    def _seat_player(self, number: int, side: int) -> Player:
        entrant = self.plan.entrants[side]
        if entrant.player not in ROSTER:
            return _Outsider(self._keyboard if self.plan.is_built_in else None)
        seat = Seat(
            matchup=self.setup.matchup,
            side=side,
            seed=Random(f"{self.plan.seed} {number} {side}").getrandbits(63),
            budget=entrant.budget,
            effort=self.effort if side == self.plan.agent_side else Effort(),
        )
        return ROSTER[entrant.player](seat)


class _Outsider:
    """A person or a Java AI. A real game takes their keys itself."""

    def __init__(self, keyboard: Callable[[], int] | None) -> None:
        self._keyboard = keyboard

    def act(self, observation: Observation, f: float) -> int:
        return self._keyboard() if self._keyboard else NO_KEYS


def _warm_up(plan: FightPlan) -> None:
    """Play a moment offstage, so that no frame of a game that keeps time waits for the compiler."""
    agent, opponent = (
        Entrant(
            each.player if each.player in ROSTER else "random",
            each.character if plan.is_built_in else None,
            Budget(playouts=1),
        )
        for each in (plan.agent, plan.opponent)
    )
    characters = plan.characters if plan.is_built_in else None
    moment = FightPlan(agent=agent, opponent=opponent, characters=characters, round_frames=2 * UNSEEN_FRAMES)
    Match(moment).play_round(0, lambda _: 0.0)


def _save(recording: Recording, folder: Path, end: End) -> None:
    """A full disk must not end a broadcast or a long match."""
    try:
        if not recording.is_empty:
            recording.save(unused_recording_path(folder), end=end)
    except FightError as error:
        _log.error("A round was not recorded. %s", error)


def check_player(entrant: Entrant, *, can_be_human: bool) -> None:
    if entrant.player == HUMAN and not can_be_human:
        raise PlanError(
            "A person plays the built-in game from the control page of a show in real time. "
            "Use `crowdfight demo --opponent human`, or add --game-dir."
        )
    if entrant.player not in (*ROSTER, HUMAN) and not entrant.jar:
        guess = "".join(f" Did you mean {name}?" for name in get_close_matches(entrant.player, ROSTER, n=1))
        raise PlanError(
            f"There is no player {entrant.player!r}.{guess} Choose {', '.join(ROSTER)}, human or jar:NAME."
        )
