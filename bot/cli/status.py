"""The one line that tells the streamer whether all is well."""

from rich.text import Text

from common.model import cast_of, skill_level
from common.terminal import printable
from overlays.snapshot import Snapshot

_STYLES = {"starting": "cyan", "ok": "green", "degraded": "yellow", "lost": "bold red"}
_NAMES = {"obs": "OBS", "youtube": "YouTube"}
_HOLDS = {
    "order": "on hold: type !fight start",
    "away": "waiting for the player: press a game key, or type !fight start",
    "idle": "waiting for a viewer",
    "paused": "waiting for !fight resume",
    "off_air": "waiting to be on air",
    "loading": "getting ready",
}


def status_line(snapshot: Snapshot | None) -> Text:
    if snapshot is None:
        return Text()
    fields = [
        Text(f"{_NAMES.get(part, part.title())} {health.state}", _STYLES[health.state])
        for part, health in snapshot.health.items()
        if part not in ("journal", "standings", "names")
        or health.state != "ok"  # the line has to fit a narrow terminal
    ]
    if snapshot.kind == "live":
        age = snapshot.last_message_age
        fields[0].append(", no message yet" if age is None else f", last message {age:.0f} s ago", "default")
    if snapshot.dropped_messages:
        fields.append(Text(f"{snapshot.dropped_messages:,} messages dropped", "yellow"))
    if snapshot.override:
        fields.append(Text("pinned" if snapshot.override.team else "paused", "yellow"))
    return Text(" | ", no_wrap=True, overflow="ellipsis").join(
        [*fields, *map(Text, _votes_and_fight(snapshot))]
    )


def _votes_and_fight(now: Snapshot) -> tuple[str, str]:
    votes, number = f"{now.cheers} cheer, {now.jeers} jeer", now.round.number
    if now.stage.name == "lobby" and now.stage.hold:
        return votes, _HOLDS[now.stage.hold]
    if ladder := now.calling.get("ladder"):
        return votes, f"floor {ladder['floor']}, lives {ladder['lives']}"
    if belt := now.calling.get("belt"):
        return votes, "the belt is vacant" if belt["holder"] is None else f"defences {belt['defences']}"
    if now.for_researchers:
        aim = (
            f"at skill {skill_level(now.difficulty, now.f):.1f}"
            if now.difficulty is not None
            else f"for {now.target_lead:+.0f}"
        )
        return f"{votes}, F {now.f:+.2f}", f"round {number}, lead {now.lead:+} {aim}"
    (agent, opponent), (ours, theirs) = cast_of(now.corners), now.match.wins
    return votes, printable(f"round {number}, {agent.name} {ours} to {opponent.name} {theirs}")
