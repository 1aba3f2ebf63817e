"""Decides what each chat event means for the count."""

import re
from dataclasses import dataclass

from bot.chat.events import ChatEvent, ChatMessage, Removal
from bot.crowd.events import CrowdEvent, Pause, Pin, Reset, Resume, Retraction, Vote
from bot.crowd.recent import RecentIds
from bot.crowd.words import COMMAND, VoteWords, spoken_words

_KNOWN_BOTS = frozenset({"fossabot", "moobot", "nightbot", "sery_bot", "streamelements", "streamlabs"})

_REMEMBERED_IDS = 50_000  # a doubled message follows within seconds; this is 25 s of 2,000 votes a second
_PERCENT = re.compile(r"(100|[0-9]{1,2})%?")


@dataclass(frozen=True, slots=True)
class RulesRequest:
    """Someone typed a bare `!fight`."""

    time: float


def is_from_bot(message: ChatMessage) -> bool:
    return (message.login or message.name).lower() in _KNOWN_BOTS


class Teller:
    def __init__(self, words: VoteWords, count_bots: bool = False, count_shared: bool = False) -> None:
        self.words = words
        self._count_bots = count_bots
        self._count_shared = count_shared
        self._seen = RecentIds(_REMEMBERED_IDS)

    def read(self, time: float, event: ChatEvent) -> CrowdEvent | RulesRequest | None:
        """None for talk, for a sender who does not count, and for a message that was read before."""
        if isinstance(event, Removal):
            return Retraction(time, event.viewer, event.message_id)
        if not self._counts(event):
            return None
        meaning = self._meaning(time, event)
        if meaning and event.message_id:
            if event.message_id in self._seen:
                return None
            self._seen.add(event.message_id)
        return meaning

    def _counts(self, message: ChatMessage) -> bool:
        return (self._count_bots or not is_from_bot(message)) and (self._count_shared or not message.shared)

    def _meaning(self, time: float, message: ChatMessage) -> CrowdEvent | RulesRequest | None:
        first, *rest = spoken_words(message.text) or [""]
        if side := self.words.side_of_word(first):
            return Vote(time, message.viewer, message.name, side, message.message_id)
        if first != COMMAND:
            return None
        if not rest:
            return RulesRequest(time)
        # A partner channel's moderators do not moderate this one.
        return self._order(time, rest) if message.moderator and not message.shared else None

    def _order(self, time: float, words: list[str]) -> CrowdEvent | None:
        match words:
            case ["pause", *_]:
                return Pause(time)
            case ["resume", *_]:
                return Resume(time)
            case ["reset", *_]:
                return Reset(time)
            case ["pin", word, amount, *_] if percent := _PERCENT.fullmatch(amount):
                side = word.removeprefix("!")
                if side in ("cheer", "jeer"):
                    return Pin(time, "cheer" if side == "cheer" else "jeer", int(percent[1]))
                if own_side := self.words.side_of_word(word):
                    return Pin(time, own_side, int(percent[1]))
        return None
