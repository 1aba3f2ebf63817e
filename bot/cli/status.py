"""The one line that tells the streamer whether all is well."""

from rich.text import Text

from common.model import skill_level, target_lead
from overlays.snapshot import Snapshot

_STYLES = {"starting": "cyan", "ok": "green", "degraded": "yellow", "lost": "bold red"}


def status_line(snapshot: Snapshot | None) -> Text:
    if snapshot is None:
        return Text()
    fields = [
        Text(f"{'OBS' if part == 'obs' else part.title()} {health.state}", _STYLES[health.state])
        for part, health in snapshot.health.items()
        if part != "journal" or health.state != "ok"  # the line has to fit a narrow terminal
    ]
    if snapshot.kind == "live":
        age = snapshot.last_message_age
        fields[0].append(", no message yet" if age is None else f", last message {age:.0f} s ago", "default")
    if snapshot.dropped_messages:
        fields.append(Text(f"{snapshot.dropped_messages:,} messages dropped", "yellow"))
    if snapshot.override:
        fields.append(Text("pinned" if snapshot.override.team else "paused", "yellow"))
    votes = f"{snapshot.cheers} cheer, {snapshot.jeers} jeer, F {snapshot.f:+.2f}"
    f, difficulty = snapshot.f, snapshot.difficulty
    aim = f"at skill {skill_level(difficulty, f):.1f}" if difficulty else f"for {target_lead(f):+.0f}"
    fight = f"round {snapshot.round.number}, lead {snapshot.lead:+} {aim}"
    return Text(" | ", no_wrap=True, overflow="ellipsis").join([*fields, Text(votes), Text(fight)])
