"""Counts a log's messages as they go by, without keeping them."""

import math
import os
import shlex
from collections import Counter
from itertools import pairwise

from bot.crowd.words import VoteWords
from bot.records.logs.chat_log import LogSummary
from common.model import Team
from common.terminal import printable

_MOST_WORDS = 50_000
_LONGEST_WORD = 30
_FEW = 6  # messages, which prove nothing
_LEAST_RESTART = 10  # seconds


class LogStats:
    def __init__(self, words: VoteWords) -> None:
        self.messages = 0
        self.earliest = 0.0
        self._latest = 0.0
        self._previous = math.nan
        self._video = ""
        self._spans: dict[str, tuple[float, float]] = {}  # each video's first and last time
        self._trend = 0  # steps forward in time, less steps back
        self._restarts = 0  # steps back over most of the log
        self._words = words
        self._viewers: set[str] = set()
        self._votes: Counter[Team] = Counter()
        self._first_words: Counter[str] = Counter()

    @property
    def is_newest_first(self) -> bool:
        return self._trend < 0

    def add(self, time: float, viewer: str, first_word: str, video: str) -> None:
        if time != self._previous or video != self._video:
            self._move_to(time, video)
        self.messages += 1
        self._viewers.add(viewer)
        if team := self._words.teams.get(first_word):
            self._votes[team] += 1
        elif not self._votes:  # only a log without any needs other words suggested
            self._count_word(first_word)

    def overlapping_videos(self) -> tuple[str, str] | None:
        spans = sorted((span, video) for video, span in self._spans.items() if video)
        pairs = ((one, other) for ((_, end), one), ((start, _), other) in pairwise(spans) if start < end)
        return next(pairs, None)

    def summary(self, format_name: str, skipped: int) -> LogSummary:
        duration = round(self._latest - self.earliest, 6)
        cheers, jeers = self._votes["cheer"], self._votes["jeer"]
        return LogSummary(format_name, self.messages, len(self._viewers), duration, cheers, jeers, skipped)

    def doubts(self, *, is_table: bool, has_offsets: bool) -> list[str]:
        """Signs that one column was taken for another, or that the file holds more than one chat."""
        notes = []
        if is_table and self.messages >= _FEW and len(self._viewers) == 1:
            notes.append("The table has one sender. If that is wrong, say which: --columns user=B")
        if has_offsets and 0 < self._restarts * _FEW / 2 <= self._trend:
            notes.append(
                "The times start again partway. If the file holds several videos, they now lie over each "
                "other: keep the rows of one."
            )
        return notes

    def why_no_votes(self) -> str:
        if not self.messages:
            return "The log has no messages, and so no votes."
        if self._votes:
            return "The log has no votes that count: all are from known bots or from a partner's shared chat."
        wanted = " or ".join(self._words.cheer + self._words.jeer)
        note = f"The log has no votes: no message starts with {wanted}."
        ranked = self._first_words.most_common()
        common = [each for each in ranked if 0 < len(each[0]) <= _LONGEST_WORD and "," not in each[0]][:8]
        if common:
            listing = ", ".join(f"{word} ({count:,})" for word, count in common)
            usable = [word for word, _ in common if word.isprintable() and not word.startswith(("-", "@"))]
            flags = (
                f"--{team}-words {_quoted(word)}"
                for team, word in zip(("cheer", "jeer"), usable, strict=False)
            )
            note += f" Its commonest first words are {listing}. To use them, set {' '.join(flags)}"
        return printable(note)

    def _move_to(self, time: float, video: str) -> None:
        if not self.messages:
            self.earliest = self._latest = time
        self.earliest, self._latest = min(self.earliest, time), max(self._latest, time)
        self._trend += (time > self._previous) - (time < self._previous)
        self._restarts += self._previous - time > max((self._latest - self.earliest) / 2, _LEAST_RESTART)
        self._previous, self._video = time, video
        first, last = self._spans.get(video, (time, time))
        self._spans[video] = min(first, time), max(last, time)

    def _count_word(self, word: str) -> None:
        self._first_words[word[: _LONGEST_WORD + 1]] += 1
        if len(self._first_words) > _MOST_WORDS:  # the common ones are long since in front
            self._first_words = Counter(dict(self._first_words.most_common(_MOST_WORDS // 10)))


def _quoted(word: str) -> str:
    if word.isalnum():
        return word
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)
