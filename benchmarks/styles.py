"""The second paper's questions, asked of our players, and the rulebots' ladder. See docs/papers.md."""

import argparse
from itertools import combinations, pairwise
from pathlib import Path

from agents.lab.action_logs import acts_of
from agents.lab.fingerprints import Act, fingerprint, self_similarity, similarity
from agents.lab.watching import Moments
from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan
from common.model import paired

RULEBOTS = [f"rulebot-{level}" for level in range(1, 6)]
AGENTS = ["mctsai", "eai", "beai", "gbeai", "rsfai", "showman", "natural"]
FOLLOW_F = ["gbeai", "rsfai", "showman", "natural"]
USUAL_OPPONENT, OTHER_OPPONENTS = "rulebot-3", ["masochist", "mctsai"]

Rounds = list[list[Act]]


def plan(options: argparse.Namespace, agent: str, opponent: str, number: int) -> FightPlan:
    ours, theirs = (
        Entrant(name, options.character, Budget(playouts=400 if name in ("showman", "natural") else 80))
        for name in (agent, opponent)
    )
    return FightPlan(
        entrants=paired(number % 2, ours, theirs),
        steering=paired(number % 2, 1, 0),
        characters=options.characters,
        seed=1,
    )


def acts(fight: FightPlan, number: int, f: float) -> list[Act]:
    moments = Moments()
    Match(fight).play_round(number, lambda _: f, moments.watch)
    return acts_of(moments.sides[fight.agent_side])


def alike(one: Rounds, other: Rounds) -> str:
    return f"{similarity(fingerprint(one), fingerprint(other)):.2f}"


def print_matrix(played: dict[str, Rounds]) -> None:
    print("\n| | Self |", " | ".join(played), "|")
    for name, rounds in played.items():
        cells = ("" if name == other else alike(rounds, theirs) for other, theirs in played.items())
        print(f"| {name} | {self_similarity(rounds):.2f} |", " | ".join(cells), "|", flush=True)


def styles(options: argparse.Namespace) -> None:
    def play(agent: str, opponent: str = USUAL_OPPONENT, f: float = 0) -> Rounds:
        return [acts(plan(options, agent, opponent, number), number, f) for number in range(options.rounds)]

    print_matrix({name: play(name) for name in RULEBOTS})
    usual = {name: play(name) for name in (*AGENTS, "random", USUAL_OPPONENT)}
    print_matrix(usual)
    print("\n| | Across opponents | F = -1 and F = 1 | Self at F = -1, F = 1 |")
    for name in (*AGENTS, USUAL_OPPONENT):
        matches = [usual[name], *(play(name, opponent) for opponent in OTHER_OPPONENTS)]
        low, _, high = sorted(alike(*two) for two in combinations(matches, 2))
        ends = [play(name, f=f) for f in (-1, 1) if name in FOLLOW_F]
        own = ", ".join(f"{self_similarity(rounds):.2f}" for rounds in ends)
        print(f"| {name} | {low} to {high} | {alike(*ends) if ends else ''} | {own} |", flush=True)


def ladder(options: argparse.Namespace) -> None:
    for lower, higher in pairwise(RULEBOTS):
        won = sum(
            Match(plan(options, higher, lower, number)).play_round(number, lambda _: 0).winner == number % 2
            for number in range(options.rounds)
        )
        print(f"{higher} against {lower}: won {won} of {options.rounds}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ladder", action="store_true", help="each rulebot against the one below")
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--character")
    parser.add_argument("--characters", type=Path)
    given = parser.parse_args()
    (ladder if given.ladder else styles)(given)
