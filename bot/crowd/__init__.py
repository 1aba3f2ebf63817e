"""From chat to F: which messages are votes, and what the votes add up to. Pure: time is passed in."""

from bot.crowd.crowd import Crowd, Reading
from bot.crowd.events import CrowdEvent, Pause, Pin, Reset, Resume, Retraction, Retune, Vote
from bot.crowd.tally import RoundTally
from bot.crowd.teller import RulesRequest, Teller
from bot.crowd.tuning import Tuning
from bot.crowd.words import VoteWords

__all__ = [
    "Crowd",
    "CrowdEvent",
    "Pause",
    "Pin",
    "Reading",
    "Reset",
    "Resume",
    "Retraction",
    "Retune",
    "RoundTally",
    "RulesRequest",
    "Teller",
    "Tuning",
    "Vote",
    "VoteWords",
]
