"""A short invented show, for the tests of journals and reports."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.crowd.crowd import Crowd
from bot.crowd.events import Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.tuning import Tuning
from bot.journal.entries import Outage, RoundResult, RoundStart, Second, Start
from bot.journal.writer import Journal

EVENING = datetime(2026, 3, 1, 20, tzinfo=UTC)
TUNING = Tuning(window=10, quorum=2)
START = Start(0, EVENING, "live", "streamer", TUNING, "Kestrel", "Rival")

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
FIGHT = [
    RoundStart(0, 1, "mctsai"),
    RoundResult(4.5, 1, "agent", "cheer", True, 120, 0, 2, 0),
    RoundStart(5, 2, "mctsai"),
    Outage(10.5, "chat", "lost", "the connection closed"),
    Outage(12.5, "chat", "ok"),
    RoundResult(17.5, 2, "opponent", "jeer", False, 10, 40, 0, 2),
]


def run_show(minutes_later=0, **changes):
    """Returns the closed journal and F at each second. The lead is always 20 HP above its target."""
    start = replace(START, utc=EVENING + timedelta(minutes=minutes_later), **changes)
    crowd, curve = Crowd(start.tuning), []
    with Journal(start) as journal:
        for second in range(19):
            for entry in sorted(EVENTS + FIGHT, key=lambda entry: entry.time):
                if second - 1 < entry.time <= second and (entry in FIGHT or crowd.apply(entry)):
                    journal.write(entry)
            f = crowd.reading(second).f
            curve.append(f)
            utc = start.utc + timedelta(seconds=second)
            journal.write(Second(second, utc, f, 220 - round(120 * f), 200, -120 * f, second < 18))
    return journal, curve
