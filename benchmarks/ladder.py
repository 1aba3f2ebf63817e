"""python -m benchmarks.ladder [--fights N] [--seed N]

The ladder's odds by its rule, and then whole fights with no real time, for simulated callers.
"""

import argparse
import math
from statistics import fmean, median

from agents.engine.constants import FRAMES_PER_SECOND
from bot.settings.choices import Choices
from bot.show.config import ShowConfig
from bot.show.events import Exchange, ShowEvent
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from common.model import P1, PlayedRound, lead_of
from tests.bot.show.shows import flags
from tests.standins.callers import BOSSES, KINDS, Callers, odds_of, run_of


class Tally:
    def __init__(self) -> None:
        self.gains: list[int] = []  # of the side that won an exchange, until the next
        self.fights: list[tuple[PlayedRound, Exchange]] = []
        self._last: tuple[Exchange, int] | None = None

    def play(self, callers: Callers, fights: int, seed: int) -> None:
        options = ShowOptions.of(Choices(flags(show="ladder", rounds=fights, seed=seed)), speed=math.inf)
        callers.join(show := Show(ShowConfig("replay", "", options, replay=callers)))
        show.listeners.append(lambda event: self._note(event, lead_of(show.board.hp, P1)))
        FastForward(show, lambda _: None).run()

    def _note(self, event: ShowEvent, lead: int) -> None:
        if not isinstance(event, Exchange | PlayedRound):
            return
        if self._last:
            exchange, before = self._last
            if exchange.outcome != "even":
                self.gains.append((lead - before) * (1 if exchange.outcome == "won" else -1))
            if isinstance(event, PlayedRound):
                self.fights.append((event, exchange))
        self._last = (event, lead) if isinstance(event, Exchange) else None


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--fights", type=int, default=70, help="for each kind of caller")
    parser.add_argument("--seed", type=int, default=1)
    options, tally = parser.parse_args(), Tally()
    for number, kind in enumerate(KINDS):
        floors = ", ".join(f"{odds_of(kind, boss).win:.1%}" for boss in BOSSES)
        lap, fights, still_open = run_of(kind)
        print(f"{kind}: floors {floors}; a lap {lap:.2%}; open at the last call {still_open / fights:.0%}")
        tally.play(Callers(kind, options.seed), options.fights, 3 * options.seed + number)

    agreed = [(played.result.winner == P1) == (last.verdict == "won") for played, last in tally.fights]
    seconds = [played.result.frames / FRAMES_PER_SECOND for played, _ in tally.fights]
    print(f"won by the side that the rule names: {sum(agreed)} of {len(agreed)}")
    print(f"knock-outs: {sum(played.result.knockout for played, _ in tally.fights)}")
    print(f"length: a median of {median(seconds):.0f} s, from {min(seconds):.0f} to {max(seconds):.0f}")
    enough = fmean(gain >= 25 for gain in tally.gains)
    print(
        f"won exchanges that gain 25 HP: {enough:.1%} of {len(tally.gains)}; median {median(tally.gains)} HP"
    )


if __name__ == "__main__":
    main()
