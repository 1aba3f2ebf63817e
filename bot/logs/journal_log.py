"""A journal as a log. It has no chat, only what the chat came to, and the settings that were in force."""

from operator import attrgetter

from bot.crowd.events import CrowdEvent, Reset, Resume, Retune, Vote
from bot.journal.entries import Start
from bot.journal.lines import numbered_entries
from bot.logs.chat_log import ChatLog, LogSummary
from bot.logs.rows import SkippedRows
from common.model import Tuning
from common.textfiles import TextFile


def read_journal_log(file: TextFile) -> ChatLog:
    events: list[CrowdEvent] = []
    skipped = SkippedRows()
    tuning: Tuning | None = None
    duration = 0.0
    for number, line, entry in numbered_entries(file):
        if entry is None:
            skipped.add(f"line {number}", line, "cut off or damaged")
            continue
        duration = max(duration, entry.time)
        if isinstance(entry, CrowdEvent):
            events.append(entry)
        elif isinstance(entry, Start) and tuning is None:
            tuning = entry.tuning
        elif isinstance(entry, Start):
            events += [Reset(entry.time), Resume(entry.time), Retune(entry.time, entry.tuning)]
    events.sort(key=attrgetter("time"))
    votes = [event for event in events if isinstance(event, Vote)]
    cheers = sum(vote.team == "cheer" for vote in votes)
    voters = len({vote.voter for vote in votes})
    summary = LogSummary(
        "crowdfight-journal", len(votes), voters, duration, cheers, len(votes) - cheers, skipped.count
    )
    notes = skipped.notes() + ([] if votes else ["The journal has no votes."])
    return ChatLog(events, summary, notes, tuning)
