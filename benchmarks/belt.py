"""python -m benchmarks.belt [--nights N]

The belt's odds by its rule, and then the first fights of nights on which six simulated viewers join at once.
"""

import argparse
import math
from statistics import median

from bot.settings.choices import Choices
from bot.show.config import ShowConfig
from bot.show.fast_forward import FastForward
from bot.show.options import ShowOptions
from bot.show.show import Show
from tests.bot.show.shows import flags
from tests.standins.callers import Owners, belt_odds

_VIEWERS = 6


def last_first_fight(seed: int) -> float:
    """The time at which the last viewer's first fight ends."""
    options = ShowOptions.of(Choices(flags(show="belt", rounds=_VIEWERS, seed=seed)), speed=math.inf)
    (owners := Owners(seed, _VIEWERS)).join(show := Show(ShowConfig("replay", "", options, replay=owners)))
    FastForward(show, lambda _: None).run()
    ends = {its.fighter.owner: each.time for each in reversed(show.rounds.played) for its in each.corners}
    return max(ends[str(ticket)] for ticket in range(1, _VIEWERS + 1))


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--nights", type=int, default=40)
    nights = parser.parse_args().nights
    for other, support in [("follower", 0), ("absent", 0), ("guesser", 0), ("guesser", -1)]:
        as_holder = belt_odds(("follower", other), (0, 1), support)
        as_challenger = 1 - belt_odds((other, "follower"), (0, 1), -support)
        cheered = ", whom the room cheers" * bool(support)
        print(
            f"follower against {other}{cheered}: {as_holder:.1%} as holder, {as_challenger:.1%} as challenger"
        )
    times = [last_first_fight(seed) for seed in range(nights)]
    print(f"nights within ten minutes: {sum(each <= 600 for each in times)} of {nights}")
    print(f"all six have fought after a median of {median(times):.0f} s, and {max(times):.0f} s at most")


if __name__ == "__main__":
    main()
