"""A short invented show, for the tests of journals and reports."""

from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.crowd.crowd import Crowd
from bot.crowd.events import CrowdEvent, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.records.journal.entries import DatedSecond, Start
from bot.records.journal.writer import Journal
from bot.show.events import HealthChanged, RoundStarted
from common.model import Corner, Fighter, PlayedRound, RoundResult, Tuning

EVENING = datetime(2026, 3, 1, 20, tzinfo=UTC)
TUNING = Tuning(window=10, quorum=2)
START = Start(0, EVENING, "live", "streamer", TUNING, "Kestrel", "Rival", settings={"agent": "showman"})
CORNERS = (
    Corner(fighter=Fighter("a", "Kestrel", "showman"), steering=1, team="cheer", word="!cheer"),
    Corner(fighter=Fighter("b", "Rival", "mctsai"), steering=0, team="jeer", word="!jeer"),
)

EVENTS = [
    Vote(1.25, "1", "Alice", "cheer", "m1"),
    Vote(2.5, "2", "<script>視聴者</script>", "cheer", "m2"),
    Vote(5.5, "1", "Alice", "jeer", "m3"),
    Vote(6.5, "2", "<script>視聴者</script>", "jeer", "m4"),
    Vote(7.1, "3", "Troll", "cheer", "m5"),
    Retraction(7.9, viewer="3"),
    Retune(9.5, Tuning(window=5, quorum=2, gain=0.5)),
    Pin(13.5, "cheer", 100),
    Pause(14.5),
    Resume(15.5),
    Vote(16.2, "1", "Alice", "jeer", "m6"),
    Reset(16.7),
]
ROUNDS = [
    PlayedRound(
        number=1,
        start=0,
        time=4.5,
        corners=CORNERS,
        result=RoundResult((120, 0), 270, True),
        voters={"cheer": 2, "jeer": 0},
        contest="series 2",
    ),
    PlayedRound(
        number=2,
        start=5,
        time=17.5,
        corners=CORNERS,
        result=RoundResult((10, 40), 750, False),
        voters={"cheer": 0, "jeer": 2},
        contest="series 2",
    ),
]
OUTAGES = [HealthChanged(10.5, "chat", "lost", "the connection closed"), HealthChanged(12.5, "chat", "ok")]
STARTS = [RoundStarted(played.start, played.number, CORNERS) for played in ROUNDS]


def run_show(minutes_later=0, **changes):
    """Returns the closed journal and F at each second. The lead is always 20 HP above its target."""
    start = replace(START, utc=EVENING + timedelta(minutes=minutes_later), **changes)
    crowd, curve = Crowd(start.tuning), []
    names = start.agent_name, start.opponent_name
    corners = tuple(
        replace(c, fighter=replace(c.fighter, name=name)) for c, name in zip(CORNERS, names, strict=True)
    )
    starts = [replace(each, corners=corners) for each in STARTS]
    with closing(Journal(start)) as journal:
        for second in range(19):
            for entry in sorted([*EVENTS, *starts, *ROUNDS, *OUTAGES], key=lambda entry: entry.time):
                if second - 1 < entry.time <= second and (
                    not isinstance(entry, CrowdEvent) or crowd.apply(entry)
                ):
                    journal.write(entry)
            f = crowd.reading(second).f
            curve.append(f)
            utc = start.utc + timedelta(seconds=second)
            journal.write(DatedSecond(second, utc, f, 220 - round(120 * f), 200, -120 * f, second < 18))
    return journal, curve
