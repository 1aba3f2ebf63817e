"""Counts a log's messages as they go by, without keeping them."""

import os
import re
import shlex
from collections import Counter

from bot.chat.events import ChatMessage
from bot.crowd.parser import VoteWords, first_word
from bot.logs.chat_log import LogSummary
from common.model import Team
from common.terminal import printable

_MOST_WORDS = 50_000
_USABLE_WORD = re.compile(r"[^,]{1,30}")


class LogStats:
    def __init__(self, words: VoteWords) -> None:
        self.messages = 0
        self.earliest = 0.0
        self._latest = 0.0
        self._previous = 0.0
        self._trend = 0  # steps forward in time, less steps back
        self._words = words
        self._viewers: set[str] = set()
        self._teams: Counter[Team | None] = Counter()
        self._first_words: Counter[str] = Counter()

    @property
    def is_newest_first(self) -> bool:
        return self._trend < 0

    def add(self, time: float, message: ChatMessage) -> None:
        if not self.messages:
            self.earliest = self._latest = self._previous = time
        self.messages += 1
        self.earliest, self._latest = min(self.earliest, time), max(self._latest, time)
        self._trend += (time > self._previous) - (time < self._previous)
        self._previous = time
        self._viewers.add(message.viewer)
        word = first_word(message.text)
        self._teams[self._words.team_of_word(word)] += 1
        if _USABLE_WORD.fullmatch(word):
            self._first_words[word] += 1
        if len(self._first_words) > _MOST_WORDS:  # the common ones are long since in front
            self._first_words = Counter(dict(self._first_words.most_common(_MOST_WORDS // 10)))

    def summary(self, format_name: str, skipped: int) -> LogSummary:
        duration = round(self._latest - self.earliest, 6)
        cheers, jeers = self._teams["cheer"], self._teams["jeer"]
        return LogSummary(format_name, self.messages, len(self._viewers), duration, cheers, jeers, skipped)

    def why_no_votes(self) -> str:
        if not self.messages:
            return "The log has no messages, and so no votes."
        if self._teams["cheer"] or self._teams["jeer"]:
            return "The log has no votes that count: all are from known bots or from a partner's shared chat."
        wanted = " or ".join(self._words.cheer + self._words.jeer)
        note = f"The log has no votes: no message starts with {wanted}."
        common = self._first_words.most_common(8)
        if common:
            listing = ", ".join(f"{word} ({count:,})" for word, count in common)
            usable = [word for word, _ in common if word.isprintable() and not word.startswith(("-", "@"))]
            flags = (
                f"--{team}-words {_quoted(word)}"
                for team, word in zip(("cheer", "jeer"), usable, strict=False)
            )
            note += f" Its commonest first words are {listing}. To use them, add {' '.join(flags)}"
        return printable(note)


def _quoted(word: str) -> str:
    if word.isalnum():
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
