"""python -m benchmarks.rooms [ROOM...] [--rounds N]

A show with its defaults and no real time, before simulated rooms.
"""

import argparse
import math
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean, median

from agents.engine.constants import FRAMES_PER_SECOND
from agents.traces.reading import read_trace
from bot.crowd.events import Vote
from bot.fight.messages import CallUltimate
from bot.settings.choices import Choices
from bot.show.config import ShowConfig
from bot.show.events import RoundStarted, ShowEvent, UltimateThrown
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from common.model import TEAMS, PlayedRound, Tuning
from tests.bot.show.shows import flags

_SETTLED_SECONDS = 15


@dataclass(frozen=True)
class Room:
    cheers: int = 0  # viewers
    jeers: int = 0
    is_fickle: bool = False  # each vote's side is drawn afresh, with odds that change every 40 s
    calm_voters: int = 0  # who cheer once, as each round begins
    types_every: float = 15  # seconds, on average, for each of the others


ROOMS = {
    "lone": Room(calm_voters=1),
    "fickle-no-hype": Room(15, 15, is_fickle=True),
    "3000-at-55": Room(1650, 1350),
    "30-at-75": Room(22, 8),
    "3-at-67": Room(2, 1),
    "spammer": Room(jeers=1, calm_voters=9, types_every=0.3),
    "silent": Room(),
}


class Chat:
    """Stands in for the log of a replay."""

    duration, is_journal, has_rounds = math.inf, False, False
    tuning = Tuning(per_round=True)

    def __init__(self, room: Room, seed: int) -> None:
        self._room, self._seed, self._random = room, seed, Random(seed)
        self._viewers = room.cheers + room.jeers
        self._next = 0 if self._viewers else math.inf

    def until(self, time: float) -> Iterator[Vote]:
        while self._next <= time:
            viewer = self._random.randrange(self._viewers)
            cheers = viewer < self._room.cheers
            if self._room.is_fickle:
                cheers = self._random.random() < Random(f"{self._seed} {self._next // 40}").uniform(0.2, 0.8)
            yield Vote(self._next, str(viewer), "", "cheer" if cheers else "jeer")
            self._next += self._random.expovariate(self._viewers / self._room.types_every)


@dataclass
class Round:
    played: PlayedRound
    is_settled: bool
    thrown: list[UltimateThrown]
    waits: list[float]  # seconds from a full meter to its ultimate's first frame
    airborne: float

    @property
    def vote_lead(self) -> int:
        """Of its winner."""
        winner, voters = self.played.winner, self.played.voters
        return 2 * voters[winner.team] - sum(voters.values()) if winner else 0


class Observer:
    def __init__(self, show: Show, room: Room, recordings: Path) -> None:
        self.rounds: list[Round] = []
        self._show, self._room, self._recordings = show, room, recordings
        self._calls: list[tuple[int, int]] = []  # side and frame
        self._thrown: list[UltimateThrown] = []
        self._leader, self._lead_changed = 0, 0.0

    def listen(self, event: ShowEvent) -> None:
        match event:
            case RoundStarted(time):
                for viewer in range(self._room.calm_voters):
                    self._show.apply(Vote(time, f"calm {viewer}", "", "cheer"))
            case Vote():
                cheers, jeers = map(self._show.crowd.round_votes.count, TEAMS)
                if (leader := (cheers > jeers) - (cheers < jeers)) != self._leader:
                    self._leader, self._lead_changed = leader, event.time
            case CallUltimate(side):
                self._calls.append((side, self._show.board.frame))
            case UltimateThrown():
                self._thrown.append(event)
            case PlayedRound():
                self._end(event)

    def _end(self, played: PlayedRound) -> None:
        (file,) = self._recordings.iterdir()
        frames = [line["players"] for line in read_trace(file)[1]]
        file.unlink()
        waits = []
        for side, called in self._calls:
            actions = [players[side]["action"] for players in frames[called:]]
            wait = actions.index("STAND_D_DF_FC") if "STAND_D_DF_FC" in actions else len(actions)
            waits.append(wait / FRAMES_PER_SECOND)
        airborne = fmean(player["state"] == "AIR" for players in frames for player in players)
        is_settled = bool(self._leader) and played.time - self._lead_changed >= _SETTLED_SECONDS
        self.rounds.append(Round(played, is_settled, self._thrown, waits, airborne))
        self._calls, self._thrown, self._leader = [], [], 0


def play(room: Room, rounds: int, seed: int) -> list[Round]:
    with tempfile.TemporaryDirectory() as folder:
        options = ShowOptions.of(
            Choices(flags(rounds=rounds, seed=seed, no_hype=room.is_fickle, record=folder)), speed=math.inf
        )
        show = Show(ShowConfig("replay", "", options, replay=Chat(room, seed)))
        observer = Observer(show, room, Path(folder))
        show.listeners.append(observer.listen)
        FastForward(show, lambda _: None).run()
    return observer.rounds


def figures(rounds: list[Round]) -> Iterator[str]:
    def share(label: str, truths: list[bool]) -> str:
        return f"{label}: {sum(truths)} of {len(truths)}"

    upsets = [each for each in rounds if each.vote_lead < 0]
    thrown = [ultimate for each in rounds for ultimate in each.thrown]
    yield share("won by the larger side", [each.vote_lead > 0 for each in rounds])
    yield share("the same, if settled", [each.vote_lead > 0 for each in rounds if each.is_settled])
    yield f"won by the smaller side: {len(upsets)}"
    if thrown:
        followed = [
            any(it.damage and it.team == each.played.winner.team for it in each.thrown) for each in upsets
        ]
        yield share("of those, after its ultimate", followed)
        yield f"ultimates a round: {len(thrown) / len(rounds):.2f}"
        yield share("rounds with 1 to 3", [1 <= len(each.thrown) <= 3 for each in rounds])
        yield f"longest wait: {max(wait for each in rounds for wait in each.waits):.2f} s"
        yield share("landed", [ultimate.landed for ultimate in thrown])
    yield share("knock-outs", [each.played.result.knockout for each in rounds])
    yield f"median length: {median(each.played.result.frames for each in rounds) / FRAMES_PER_SECOND:.1f} s"
    yield f"airborne: {fmean(each.airborne for each in rounds):.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("rooms", nargs="*", metavar="ROOM", help=", ".join(ROOMS))
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.rooms) - set(ROOMS):
        parser.error(f"there is no room {unknown.pop()}.")
    for name in options.rooms or ROOMS:
        print(name, *figures(play(ROOMS[name], options.rounds, options.seed)), sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
