"""A journal summed up as the plain data that reports are drawn from."""

from collections import Counter, defaultdict
from functools import reduce
from pathlib import Path

from bot.crowd.events import Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.journal.entries import Entry, Outage, RoundResult, RoundStart, Second, Start, add_to_score
from bot.journal.reader import read_journal
from common.errors import UserError
from overlays.reports.night import Interruption, Night, PlayedRound, Regular, Sample, Turnout
from overlays.snapshot import Score, Side

_REGULARS = 10


def read_night(path: Path) -> Night:
    """All but the votes, which makes it quick."""
    entries = list(read_journal(path, votes=False))
    starts = [entry for entry in entries if isinstance(entry, Start)]
    if not starts:
        raise UserError(
            f"{path} does not say how its show began, so it is empty or damaged. Name another journal."
        )
    latest = starts[-1]
    backed = {entry.tuning.backs for entry in entries if isinstance(entry, Start | Retune)}
    duration = max(0, *(entry.time for entry in entries))
    return Night(
        source=latest.source,
        channel=latest.channel,
        began=starts[0].utc,
        duration=duration,
        names={"agent": latest.agent_name, "opponent": latest.opponent_name},
        words={"cheer": latest.cheer_word, "jeer": latest.jeer_word},
        cheer_helps=backed.pop() if len(backed) == 1 else None,
        score=reduce(add_to_score, (entry for entry in entries if isinstance(entry, RoundResult)), Score()),
        samples=_samples(entries),
        rounds=_rounds(entries),
        interruptions=_interruptions(entries, duration),
    )


def read_turnout(path: Path) -> Turnout:
    """A deleted message is not counted. A banned viewer is counted, but not named."""
    retractions = [entry for entry in read_journal(path, votes=False) if isinstance(entry, Retraction)]
    deleted = {entry.message_id for entry in retractions if entry.message_id}
    banned = {entry.viewer for entry in retractions if not entry.message_id}
    names: dict[str, str] = {}
    cast: dict[Side, Counter[str]] = {"cheer": Counter(), "jeer": Counter()}
    by_minute: dict[Side, dict[int, int]] = {"cheer": defaultdict(int), "jeer": defaultdict(int)}
    for vote in read_journal(path):
        if isinstance(vote, Vote) and vote.message_id not in deleted:
            names[vote.viewer] = vote.name
            cast[vote.side][vote.viewer] += 1
            by_minute[vote.side][max(0, int(vote.time // 60))] += 1
    totals = cast["cheer"] + cast["jeer"]
    keenest = [viewer for viewer, _ in totals.most_common() if viewer not in banned][:_REGULARS]
    regulars = [Regular(names[viewer], cast["cheer"][viewer], cast["jeer"][viewer]) for viewer in keenest]
    return Turnout(totals.total(), len(totals), regulars, by_minute)


def _samples(entries: list[Entry]) -> list[Sample]:
    samples = []
    stretch = 0
    for entry in entries:
        stretch += isinstance(entry, Start | Pause | Pin | Resume | Reset | Retune)
        if isinstance(entry, Second):
            lead = entry.agent_hp - entry.opponent_hp
            samples.append(
                Sample(entry.time, entry.utc, entry.f, lead, entry.target_lead, entry.fighting, stretch)
            )
    return samples


def _rounds(entries: list[Entry]) -> list[PlayedRound]:
    rounds = []
    start, opponent = 0.0, ""
    for entry in entries:
        if isinstance(entry, RoundStart):
            start, opponent = entry.time, entry.opponent
        elif isinstance(entry, RoundResult):
            rounds.append(
                PlayedRound(
                    number=entry.number,
                    start=start,
                    end=entry.time,
                    opponent=opponent,
                    winner=entry.winner,
                    winning_side=entry.winning_side,
                    knockout=entry.knockout,
                    lead=entry.agent_hp - entry.opponent_hp,
                    cheers=entry.cheers,
                    jeers=entry.jeers,
                )
            )
    return rounds


def _interruptions(entries: list[Entry], duration: float) -> list[Interruption]:
    ended = []
    lost: dict[str, Outage] = {}
    for entry in entries:
        if isinstance(entry, Outage) and entry.state == "lost":
            lost.setdefault(entry.part, entry)
        elif isinstance(entry, Outage) and entry.state != "starting" and entry.part in lost:
            ended.append((lost.pop(entry.part), entry.time))
    ended += [(outage, duration) for outage in lost.values()]
    ended.sort(key=lambda pair: pair[0].time)
    return [Interruption(outage.part, outage.time, end, outage.detail) for outage, end in ended]
