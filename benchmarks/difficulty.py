"""python -m benchmarks.difficulty [STAND_IN...] [--nights N] [--seed N] [--playouts N] [--difficulty D]

Whether chat decides a person's fight. The people and their three viewers are all simulated.
"""

import argparse
from collections import Counter
from itertools import cycle, islice, permutations
from typing import Any

from tests.standins.streamer import PEOPLE, night_of

ROUNDS = {"cheer": 10, None: 5, "jeer": 10}  # in a night, by what all three viewers type
LEARNING_ROUNDS = 5


def row(partner: str, nights: int, seed: int, **settings: Any) -> str:
    won, levels = Counter[str | None](), []
    for night, order in enumerate(islice(cycle(permutations(ROUNDS)), nights)):
        teams = [team for team in order for _ in range(ROUNDS[team])]
        learning = [list(ROUNDS)[night % len(ROUNDS)]] * LEARNING_ROUNDS
        show = night_of(partner, learning + teams, seed=seed + night, **settings)
        for team, played in zip(teams, show.rounds.played[LEARNING_ROUNDS:], strict=True):
            won[team] += bool(played.winner and played.winner.role == "opponent")
        levels.append(show.rounds.challengers.among(show.board.corners).level)
    wins = " | ".join(f"{won[team]} of {nights * rounds}" for team, rounds in ROUNDS.items())
    return f"| {partner} | {wins} | {min(levels):.1f} to {max(levels):.1f} |"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("partners", nargs="*", metavar="STAND_IN", help=", ".join(PEOPLE))
    parser.add_argument("--nights", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--playouts", type=int, help="in place of a show's time for a decision")
    parser.add_argument("--difficulty", default="auto")
    options = vars(parser.parse_args())
    partners = options.pop("partners") or ["masher", "one-move", "spammer", "beginner"]
    if unknown := set(partners) - set(PEOPLE):
        parser.error(f"there is no stand-in {unknown.pop()}.")
    print("| Simulated person | Wins with three cheers | In silence | With three jeers | Last level |")
    print("|---|---|---|---|---|")
    for partner in partners:
        print(row(partner, **options), flush=True)


if __name__ == "__main__":
    main()
