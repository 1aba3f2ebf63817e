"""python -m benchmarks.pairings [FAVOURED-OTHER...] [--rounds N]

Duels of every two fighters with a show's settings, at F = -1/3 and 1/3, and how each deals its damage.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from itertools import product
from statistics import fmean, median

from agents.engine.constants import FRAMES_PER_SECOND, AttackType
from agents.fighters import OWN_FIGHTERS
from agents.games.game import Tick
from agents.match import Match
from bot.settings.fight import FightSettings
from common.model import RoundResult, paired

_LEAD = 1 / 3  # what one lone voter asks for
_COUNTER_FRAMES = 45


@dataclass
class Duel:
    favoured: int  # the side
    result: RoundResult
    dealt: tuple[Counter[str], Counter[str]]
    distance: float

    @property
    def obeys(self) -> bool:
        return self.result.knockout and self.result.winner == self.favoured


@dataclass
class Blows:
    """Sorts each fighter's damage by how it was dealt."""

    match: Match
    dealt: tuple[Counter[str], Counter[str]] = field(default_factory=lambda: (Counter(), Counter()))
    distances: list[float] = field(default_factory=list)
    guarded: list[int] = field(default_factory=lambda: [-_COUNTER_FRAMES] * 2)
    before: list[dict] = field(default_factory=list)

    def watch(self, tick: Tick, f: float) -> None:
        players = self.match.trace_line(tick, f)["players"]
        self.distances.append(abs(sum(players[0]["box"][:2]) - sum(players[1]["box"][:2])) / 2)
        for side, me in enumerate(self.before):
            if me["action"].endswith("GUARD_RECOV"):
                self.guarded[side] = tick.frame
            if damage := self.before[1 - side]["hp"] - players[1 - side]["hp"]:
                kinds = self._kinds(side, players[side]["hit_count"], tick.frame)
                self.dealt[side].update(dict.fromkeys(("all", *kinds), damage))
        self.before = players

    def _kinds(self, side: int, hits: int, frame: int) -> list[str]:
        attack = self.before[side]["attack"]
        is_shot = not (attack and attack["damage"])
        kinds = {
            "shots": is_shot,
            "throws": not is_shot and attack["type"] == AttackType.THROW,
            "combos": hits > 1,
            "after a guard": frame - self.guarded[side] < _COUNTER_FRAMES,
        }
        return [kind for kind, applies in kinds.items() if applies]


def duel(favoured: str, other: str, number: int) -> Duel:
    """The favoured fighter takes each side and each role in turn."""
    side, is_agent = number % 2, number % 4 < 2
    agent, opponent = (favoured, other) if is_agent else (other, favoured)
    agent_side = side if is_agent else 1 - side
    settings = FightSettings(character=agent, opponent_character=opponent, side=agent_side + 1, seed=1)
    match = Match(replace(settings.plan(in_show=True), speed=None))
    blows = Blows(match)
    result = match.play_round(number, lambda _: -_LEAD if is_agent else _LEAD, blows.watch)
    return Duel(side, result, paired(side, *blows.dealt), fmean(blows.distances))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("pairs", nargs="*")
    parser.add_argument("--rounds", type=int, default=40)
    options = parser.parse_args()
    pairs = [pair.upper().split("-") for pair in options.pairs] or list(product(OWN_FIGHTERS, repeat=2))
    dealt: dict[str, Counter[str]] = {name: Counter() for pair in pairs for name in pair}
    with ProcessPoolExecutor() as pool:
        for favoured, other in pairs:
            rounds = range(options.rounds)
            duels = list(pool.map(duel, [favoured] * len(rounds), [other] * len(rounds), rounds))
            for each in duels:
                dealt[favoured].update(each.dealt[0])
                dealt[other].update(each.dealt[1])
            print(
                f"{favoured} favoured over {other}: {sum(each.obeys for each in duels)} of {len(duels)} "
                f"by knock-out, {sum(each.result.winner == each.favoured for each in duels)} in all; "
                f"{median(each.result.frames for each in duels) / FRAMES_PER_SECOND:.0f} s, "
                f"{fmean(each.distance for each in duels):.0f} px apart",
                flush=True,
            )
    for name, counts in dealt.items():
        total = counts.pop("all")
        print(name, *(f"{kind} {counts[kind] / total:.0%}" for kind in sorted(counts)), sep=", ")


if __name__ == "__main__":
    main()
