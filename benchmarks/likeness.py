"""How like their people the ghosts are, and how like itself an agent is when it wins and when it loses.

    python -m benchmarks.likeness ghosts FOLDER... --characters DIR
    python -m benchmarks.likeness ends natural showman

Each folder is one person's logs. A ghost learns from every other game, and is compared with the rest.
"""

import argparse
from functools import partial
from pathlib import Path
from random import Random

from agents.lab.action_logs import acts_of, read_action_logs
from agents.lab.fingerprints import Fingerprint, fingerprint, similarity
from agents.lab.ghosts import learn
from agents.lab.persons_rounds import PersonsRound, persons_rounds
from agents.plan import Budget, Entrant, FightPlan, FSchedule
from agents.players.ghost.cases import cases_of
from agents.players.ghost.player import GhostPlayer
from benchmarks.strength import OPPONENT_PLAYOUTS, Round, mean_of, play

RESAMPLES = 200


def prints_of(rounds: list[Round]) -> list[Fingerprint]:
    return [fingerprint([acts_of(each.own_moments)]) for each in rounds]


def likeness(ours: list[Fingerprint], theirs: list[Fingerprint]) -> str:
    """The interval resamples our rounds."""
    random, other = Random(0), pooled(theirs)
    resampled = sorted(similarity(pooled(random.choices(ours, k=len(ours))), other) for _ in range(RESAMPLES))
    low, high = resampled[RESAMPLES // 40], resampled[-1 - RESAMPLES // 40]
    return f"{similarity(pooled(ours), other):.2f} ({low:.2f} to {high:.2f})"


def pooled(prints: list[Fingerprint]) -> Fingerprint:
    whole = Fingerprint()
    for each in prints:
        whole.update(each)
    return whole


def halves(folder: Path, first: int) -> tuple[list[PersonsRound], Fingerprint]:
    """The rounds to learn from, and the fingerprint of the unseen games."""
    logs = [log for log in read_action_logs([folder]) if log.characters == ("ZEN", "ZEN")]
    learned = sorted({log.file for log in logs})[first::2]
    unseen = persons_rounds(log for log in logs if log.file not in learned)
    return persons_rounds(log for log in logs if log.file in learned), fingerprint(
        acts_of(each.own) for each in unseen
    )


def plan(options: argparse.Namespace, agent: str, opponent: str, character: str | None) -> FightPlan:
    return FightPlan(
        entrants=(
            Entrant(agent, character),
            Entrant(opponent, character, Budget(playouts=OPPONENT_PLAYOUTS)),
        ),
        rules="7.0" if character else None,
        characters=options.characters,
        seed=options.seed,
    )


def ghosts(options: argparse.Namespace) -> None:
    people = {folder: halves(Path(folder), options.first_game - 1) for folder in options.names}
    print("| Person | Minutes | Own likeness | F | Error | Late lead | Likeness to", " | ".join(people), "|")
    for folder, (rounds, unseen) in people.items():
        guests = {"candidate": partial(GhostPlayer, cases_of(learn(rounds, options.characters)))}
        own = similarity(fingerprint(acts_of(each.own) for each in rounds), unseen)
        person = [folder, f"{sum(len(each.own) for each in rounds) / 3600:.1f}", f"{own:.2f}"]
        for f in (-1, 0, 1):
            played = list(
                play(plan(options, "candidate", "mctsai", "ZEN"), FSchedule(f, f), options.rounds, guests)
            )
            tracking = [
                mean_of([getattr(each, name) for each in played], 1) for name in ("error", "late_lead")
            ]
            alike = [likeness(prints_of(played), [theirs]) for _, theirs in people.values()]
            print("|", " | ".join([*person, str(f), *tracking, *alike]), "|", flush=True)


def ends(options: argparse.Namespace) -> None:
    for agent in options.names:
        winning, losing = (
            prints_of(
                list(play(plan(options, agent, "rulebot-3", None), FSchedule(f, f), options.rounds, {}))
            )
            for f in (-1, 1)
        )
        print(f"{agent}, between F = -1 and F = 1: {likeness(winning, losing)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("ghosts", "ends"))
    parser.add_argument("names", nargs="+")
    parser.add_argument("--rounds", type=int, default=50)
    parser.add_argument("--first-game", type=int, choices=(1, 2), default=2, help="to learn from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--characters", type=Path)
    given = parser.parse_args()
    (ghosts if given.measure == "ghosts" else ends)(given)
