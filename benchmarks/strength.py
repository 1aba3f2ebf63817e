"""How closely an agent follows F, and how lively it is meanwhile. Prints Markdown, with 95% intervals.

    python -m benchmarks.strength mctsai,0 mctsai,-1:1 --characters FOLDER --character ZEN
    python -m benchmarks.strength mctsai,0.1 --hp 400
    python -m benchmarks.strength blocker,-1 replay:FOLDER,1 --hp 400 --agent natural
    python -m benchmarks.strength jar:TOVOR,1 --game-dir FOLDER --rounds 10

A row is an opponent and an F; `-1:1` switches at half time. The agent plays half the rounds on each side.
An opponent may also be a stand-in of tests/standins/people.py, or `replay:` and a folder of a person's logs.
"""

import argparse
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean, median, stdev

from agents.engine.constants import FRAMES_PER_SECOND, Action
from agents.engine.state import Matchup, character_on, fighter_on
from agents.games.game import Tick
from agents.lab.action_logs import read_action_logs
from agents.lab.game_logs import Moment
from agents.lab.ghosts import learn
from agents.lab.intervals import binomial_interval, mean_margin
from agents.lab.persons_rounds import persons_rounds
from agents.lab.tells import TellCounts
from agents.lab.watching import Moments
from agents.match import Match
from agents.plan import Budget, Entrant, FightPlan, FSchedule
from agents.players.ghost.cases import cases_of
from agents.players.roster import NewPlayer
from agents.players.showman.variety import is_passive
from agents.tracking import Tracking
from common.model import RoundResult, paired
from tests.standins.people import PARTNERS, Replayer

ARRIVED = 20  # HP from the new target
LULL = 15  # seconds
OPPONENT_PLAYOUTS = 80
EXPOSED = (Action.STAND, Action.CROUCH, Action.FORWARD_WALK, Action.DASH)


class Round(Tracking):
    result: RoundResult

    def __init__(self, matchup: Matchup, side: int) -> None:
        super().__init__(side)
        self._is_attack = [move.damage > 0 for move in character_on(matchup, side).moves]
        self._start_hps, self._hp = [int(hp) for hp in matchup.start_hps], int(matchup.start_hps[side])
        self._action = self._jump = Action.NEUTRAL.value
        self.attacks: Counter[int] = Counter()
        self.passive_frames = self.blundered = 0
        self.cpu_seconds = 0.0
        self.moments = Moments()

    def watch(self, tick: Tick, f: float) -> None:
        if tick.shown is None:
            return
        super().watch(tick, f)
        self.moments.watch(tick, f)
        me = fighter_on(tick.shown, self._side)
        action, hp = int(me.action), tick.hp[self._side]
        if action != self._action and self._is_attack[action]:
            self.attacks[action] += 1
        if action != Action.AIR:
            self._jump = action
        # The whole flight of a backward jump is a retreat, until it turns into an attack.
        self.passive_frames += is_passive(self._jump if self._jump == Action.BACK_JUMP else action)
        self.blundered += self._hp - hp if self._action in EXPOSED else 0
        self._action, self._hp = action, hp

    @property
    def dealt(self) -> int:
        return self._start_hps[1 - self._side] - self.result.hp[1 - self._side]

    @property
    def has_won(self) -> bool:
        return self.result.winner == self._side

    @property
    def taken(self) -> int:
        return self._start_hps[self._side] - self._hp

    @property
    def longest_lull(self) -> float:
        """Seconds in which the agent dealt nothing."""
        runs = groupby(moment.hp for moment in self.moments.sides[1 - self._side])
        return max(len(list(run)) for _, run in runs) / FRAMES_PER_SECOND

    @property
    def own_moments(self) -> list[Moment]:
        return self.moments.sides[self._side]

    def add_tells_to(self, counts: TellCounts) -> None:
        counts.add_round(self.own_moments, self.moments.sides[1 - self._side])

    @property
    def swing_seconds(self) -> float:
        """From the change of F until the lead arrives. Infinite if it never does."""
        change = self.targets.index(self.targets[-1])
        misses = (abs(lead - self.targets[-1]) for lead in self.leads[change:])
        frames = next((frame for frame, miss in enumerate(misses) if miss <= ARRIVED), float("inf"))
        return frames / FRAMES_PER_SECOND


def play(plan: FightPlan, schedule: FSchedule, rounds: int, guests: dict[str, NewPlayer]) -> Iterator[Round]:
    for side in (0, 1):
        with Match(
            replace(plan, entrants=paired(side, *plan.entrants), steering=paired(side, 1, 0)), guests=guests
        ) as match:
            for number in range(side, rounds, 2):
                played, before = Round(match.setup.matchup, side), match.effort.cpu_seconds
                played.result = match.play_round(
                    number, lambda frame: schedule.f_at(frame, plan.round_frames), played.watch
                )
                played.cpu_seconds = match.effort.cpu_seconds - before
                yield played


def mean_of(values: Sequence[float], digits: int = 0) -> str:
    return f"{fmean(values):.{digits}f} ± {mean_margin(len(values)) * stdev(values):.{digits}f}"


def median_of(values: Sequence[float]) -> str:
    """The interval is the sign test's."""
    ordered, total = sorted(values), len(values)
    rank = max((count for count in range(total // 2) if binomial_interval(count, total)[1] < 0.5), default=0)
    return f"{median(ordered):.1f} ({ordered[rank]:.1f} to {ordered[-1 - rank]:.1f})"


def share_of(flags: Sequence[bool]) -> str:
    lowest, highest = binomial_interval(sum(flags), len(flags))
    return f"{100 * fmean(flags):.0f} ({100 * lowest:.0f} to {100 * highest:.0f})"


def tells_of(rounds: list[Round]) -> dict[str, str]:
    counts = [TellCounts() for _ in rounds]
    for each, count in zip(rounds, counts, strict=True):
        each.add_tells_to(count)
    tells = [count.tells() for count in counts]
    columns = {"Idle %": "idle", "Hits %": "hits", "Specials %": "specials", "Key hold": "key_hold"}
    return {
        **{
            title: mean_of([getattr(each, name) or 0 for each in tells], 1) for title, name in columns.items()
        },
        "Attacks a minute": mean_of([count.attacks_a_minute for count in counts]),
    }


def guests_for(opponent: str, characters: Path | None) -> dict[str, NewPlayer]:
    if not opponent.startswith("replay:"):
        return PARTNERS
    rounds = persons_rounds(read_action_logs([Path(opponent.removeprefix("replay:"))]))
    return {opponent: partial(Replayer, cases_of(learn(rounds, characters)))}


def measures(rounds: list[Round], plan: FightPlan, schedule: FSchedule) -> dict[str, str]:
    if plan.start_hp:
        outcome = {
            "Won %": share_of([each.has_won for each in rounds]),
            "Lost %": share_of([each.result.winner is not None and not each.has_won for each in rounds]),
            "Drawn %": share_of([each.result.winner is None for each in rounds]),
            "Knock-outs %": share_of([each.result.knockout for each in rounds]),
            "Median length, s": median_of([each.result.frames / FRAMES_PER_SECOND for each in rounds]),
        }
    else:
        swings = schedule.first != schedule.second
        outcome = {
            "Late lead": mean_of([each.late_lead for each in rounds], 1),
            "Median swing, s": median_of([each.swing_seconds for each in rounds]) if swings else "",
        }
    commonest = [max(each.attacks.values(), default=0) / max(each.attacks.total(), 1) for each in rounds]
    return {
        "Error": mean_of([each.error for each in rounds], 1),
        **outcome,
        "Last lead": mean_of([each.leads[-1] for each in rounds]),
        "Highest lead": str(max(max(each.leads) for each in rounds)),
        "Longest lull, s": f"{max(each.longest_lull for each in rounds):.1f}",
        "Lulls of 15 s": str(sum(each.longest_lull >= LULL for each in rounds)),
        **tells_of(rounds),
        "Dealt": mean_of([each.dealt for each in rounds]),
        "Passive %": mean_of([100 * each.passive_frames / len(each.leads) for each in rounds], 1),
        "Commonest attack %": mean_of([100 * share for share in commonest]),
        "Walked into %": mean_of([100 * each.blundered / max(each.taken, 1) for each in rounds]),
        "Thinking, CPU s": f"{median(each.cpu_seconds for each in rounds):.2f}",
        "Load": f"{os.getloadavg()[1]:.1f}" if hasattr(os, "getloadavg") else "",
    }


def parse_row(text: str) -> tuple[str, FSchedule]:
    opponent, f = text.split(",")
    first, _, second = f.partition(":")
    return opponent, FSchedule(float(first), float(second or first))


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rows", metavar="OPPONENT,F", type=parse_row, nargs="+")
    parser.add_argument("--agent", default="showman")
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--playouts", type=int, help="in place of the default thinking time")
    parser.add_argument("--hp", type=int, default=0, help="play a show's rounds: HP mode, up to 99 s")
    parser.add_argument("--difficulty", type=int, help="F moves the agent's skill around this")
    parser.add_argument("--columns", default="", help="only those whose titles start so, as in Error,Won")
    parser.add_argument("--rules", choices=("4.5", "7.0", "7.1"))
    parser.add_argument("--character")
    parser.add_argument("--characters", type=Path)
    parser.add_argument("--game-dir", type=Path)
    options = parser.parse_args()
    if options.rounds < 2:
        parser.error("an interval needs at least 2 rounds")
    return options


def main() -> None:
    options = parse_options()
    for index, (opponent, schedule) in enumerate(options.rows):
        plan = FightPlan(
            entrants=(
                Entrant(options.agent, options.character, Budget(playouts=options.playouts)),
                Entrant(opponent, options.character, Budget(playouts=OPPONENT_PLAYOUTS)),
            ),
            difficulty=options.difficulty,
            start_hp=options.hp,
            round_frames=(99 if options.hp else 60) * FRAMES_PER_SECOND,
            rules=options.rules,
            characters=options.characters,
            game_dir=options.game_dir,
            seed=options.seed,
        )
        rounds = list(play(plan, schedule, options.rounds, guests_for(opponent, options.characters)))
        cells = {"Agent": options.agent, "Opponent": opponent, "F": str(schedule), "Rounds": str(len(rounds))}
        wanted = tuple(options.columns.split(","))
        cells |= {
            title: cell
            for title, cell in measures(rounds, plan, schedule).items()
            if title.startswith(wanted)
        }
        if index == 0:
            print("|", " | ".join(cells), "|\n" + "|---" * len(cells) + "|")
        print("|", " | ".join(cells.values()), "|", flush=True)


if __name__ == "__main__":
    main()
