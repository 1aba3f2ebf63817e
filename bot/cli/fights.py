"""Fights without chat: `match` and `check-trace`."""

import json
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from agents.plan import FightPlan
from bot.cli.parser import Argument
from bot.settings.fight import DataSettings, FightSettings, ScheduleSettings
from bot.settings.output import JsonSettings, RecordSettings
from common.errors import UserError
from common.model import RoundResult, lead_of

_MATCH_ROUNDS = 3


def match(
    schedule: ScheduleSettings,
    settings: FightSettings,
    recording: RecordSettings,
    output: JsonSettings,
) -> None:
    """Play rounds without chat, as fast as the game allows.

    Example: crowdfight match --agent rsfai --opponent random --f=-1:1 --playouts 80 --seed 1
    """
    from agents.match import Match
    from agents.traces.recording import RecordingFolder
    from agents.tracking import Tracking
    from bot.cli.console import progress

    plan = settings.plan(in_show=False)
    agent = plan.entrants[plan.agent_side].player
    count = settings.rounds or _MATCH_ROUNDS
    rounds: list[dict[str, Any]] = []

    def f_at(frame: int) -> float:
        if frame % 60 == 0:
            show_progress(len(rounds) + frame / plan.round_frames)
        return schedule.f.f_at(frame, plan.round_frames)

    if folder := recording.record and RecordingFolder(recording.record):
        folder.check()
    with (
        progress("Fighting", count) as show_progress,
        Match(plan, record=folder.keep if folder else None) as fight,
    ):
        for number in range(1, count + 1):
            tracking = Tracking(plan.agent_side)
            result = fight.play_round(number, f_at, tracking.watch)
            measures = {"error": round(tracking.error, 2), "late_lead": round(tracking.late_lead, 2)}
            rounds.append({"round": number, **_by_role(result, plan.agent_side), **measures})
            if not output.json_:
                print(_round_line(rounds[-1], plan), flush=True)

    opponent = plan.entrants[1 - plan.agent_side].player
    means = {
        name: round(sum(each[name] for each in rounds) / count, 2) for name in ("lead", "late_lead", "error")
    }
    if output.json_:
        setup = {
            "agent": agent,
            "opponent": opponent,
            "f": str(schedule.f),
            "seed": plan.seed,
        }
        print(
            json.dumps({**setup, "rounds": rounds, "mean": means, "search": asdict(fight.effort)}, indent=2)
        )
    else:
        pairing = f"{agent} against {opponent} at F = {schedule.f}, seed {plan.seed}"
        print(f"{pairing}: mean {_measures(means, plan)}")


def _by_role(result: RoundResult, side: int) -> dict[str, Any]:
    return {
        "agent_hp": result.hp[side],
        "opponent_hp": result.hp[1 - side],
        "frames": result.frames,
        "knockout": result.knockout,
        "lead": lead_of(result.hp, side),
        "winner": {side: "agent", 1 - side: "opponent", None: None}[result.winner],
    }


def _round_line(row: dict[str, Any], plan: FightPlan) -> str:
    ending = " by knock-out" if row["knockout"] else ""
    return (
        f"Round {row['round']}: HP {row['agent_hp']} to {row['opponent_hp']}{ending}, {_measures(row, plan)}"
    )


def _measures(row: dict[str, Any], plan: FightPlan) -> str:
    error = "" if plan.steers_skill else f", error {row['error']:.1f}"  # skill has no target to miss
    return f"lead {row['lead']:+.0f}, late lead {row['late_lead']:+.1f}{error}"


def check_trace(
    traces: Annotated[list[Path], Argument(metavar="TRACE...", help="Recordings, gzipped or plain.")],
    data: DataSettings,
) -> None:
    """Play a recording's keys through the engine, and name the first field that differs.

    Example: crowdfight check-trace rounds/round-0001.jsonl.gz
    """
    from agents.traces import checking
    from agents.traces.reading import files_in

    failures = 0
    for path in chain.from_iterable(files_in(each, (".jsonl",)) for each in traces):
        frames, difference = checking.check_trace(path, data.characters_folder)
        print(f"{path}: {difference or f'all {frames} frames agree'}", flush=True)
        failures += difference is not None
    if failures:
        raise UserError(
            f"The engine disagrees with {failures} of the recordings. Check that --characters holds the "
            "files that they were made with."
        )
