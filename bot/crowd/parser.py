"""What each chat message means for the count, however viewers and their chat clients spell it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable

from bot.chat.events import ChatEvent, ChatMessage, Removal
from bot.crowd.events import CrowdEvent, Pause, Pin, Reset, Resume, Retraction, Vote
from bot.crowd.requests import (
    Backing,
    ForgetRequest,
    HideName,
    HoldFight,
    NewScore,
    RankRequest,
    Request,
    RulesRequest,
    Skip,
    StartFight,
)
from common.errors import SettingsError
from common.model import Team

CHEER_WORDS, JEER_WORDS = ("!cheer",), ("!jeer",)
COMMAND, RANK, FORGET = "!fight", "!rank", "!forgetme"

_PLAIN_ORDERS: dict[str, Callable[[float], CrowdEvent | Request]] = {
    "pause": Pause,
    "resume": Resume,
    "reset": Reset,
    "start": StartFight,
    "hold": HoldFight,
    "skip": Skip,
    "newscore": NewScore,
}

_ACTION = "\x01ACTION "  # how /me arrives, with another \x01 at the end
# Chat clients append U+E0000, U+034F or U+2800 to get past Twitch's ban on repeats. None of them is white
# space or changed by NFKC. The rest are zero-width marks that come with pasted text and emoji.
_INVISIBLE = re.compile(
    "[\x01\u00ad\u034f\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\u2800\ufe0e\ufe0f\ufeff\U000e0000-\U000e007f]"
)

_KNOWN_BOTS = frozenset({"fossabot", "moobot", "nightbot", "sery_bot", "streamelements", "streamlabs"})

_REMEMBERED_IDS = 50_000  # a doubled message follows within seconds; this is 25 s of 2,000 votes a second
_PERCENT = re.compile(r"(100|[0-9]{1,2})%?")


def spoken_words(text: str) -> list[str]:
    """A message's words in one spelling, without the @name that starts a reply."""
    words = _fold(text.removeprefix(_ACTION)).split()
    return words[1:] if words and words[0].startswith("@") else words


def first_word(text: str) -> str:
    words = spoken_words(text)
    return words[0] if words else ""


class VoteWords:
    """The words of each team, as viewers type them."""

    def __init__(self, cheer: Iterable[str] = CHEER_WORDS, jeer: Iterable[str] = JEER_WORDS) -> None:
        self.cheer = tuple(cheer)
        self.jeer = tuple(jeer)
        self._teams: dict[str, Team] = {}
        self._add("cheer", self.cheer)
        self._add("jeer", self.jeer)

    def shown(self, team: Team) -> str:
        return (self.cheer if team == "cheer" else self.jeer)[0]

    def team(self, text: str) -> Team | None:
        """The team that a message votes for. Its first word decides."""
        return self.team_of_word(first_word(text))

    def team_of_word(self, word: str) -> Team | None:
        """As `team`, for a word from `spoken_words`. An excited `!cheer!!` is still the command."""
        if word.startswith("!") and word not in self._teams:
            word = word.rstrip("!")
        return self._teams.get(word)

    def _add(self, team: Team, words: tuple[str, ...]) -> None:
        option = f"--{team}-words"
        if not words:
            raise SettingsError(f"{option} is empty. Give at least one word, such as !{team}.")
        for typed in words:
            word = _fold(typed).strip()
            if len(word.split()) != 1:
                raise SettingsError(f"{option}: {typed!r} is not one word. Put commas between the words.")
            if word == COMMAND or word.startswith("@"):
                raise SettingsError(
                    f"{option}: {typed!r} cannot be a vote, because {COMMAND} is the moderators' command "
                    "and @ starts a reply. Choose another word."
                )
            if self._teams.setdefault(word, team) != team:
                raise SettingsError(f"{typed!r} is in both --cheer-words and --jeer-words. Keep it in one.")


def _fold(text: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).casefold()


def name_key(name: str) -> str:
    """One spelling of a viewer's name, however the streamer typed it."""
    return _fold(name).strip().removeprefix("@")


def words_for(fighter: str) -> list[str]:
    """What backs a fighter, the easiest first: `!ana`, `!ana's` and `!anasghost` for Ana's ghost."""
    name = _fold(fighter).replace("’", "'")
    first = "".join(name.split()[:1])
    spellings = (first.removesuffix("'s"), first, "".join(name.split()), re.sub(r"\W", "", name))
    return [word for each in spellings if each and (word := f"!{each}") not in (COMMAND, RANK, FORGET)]


def is_from_bot(message: ChatMessage) -> bool:
    return (message.login or message.name).lower() in _KNOWN_BOTS


class ChatParser:
    def __init__(self, words: VoteWords, count_bots: bool = False, count_shared: bool = False) -> None:
        self.words = words
        self.fighter_words: set[str] = set()  # of all who may fight; a show adds to them
        self._count_bots = count_bots
        self._count_shared = count_shared
        self._seen: dict[str, RecentIds] = defaultdict(lambda: RecentIds(_REMEMBERED_IDS))  # by source

    def read(self, time: float, event: ChatEvent, source: str = "") -> CrowdEvent | Request | None:
        """None for talk, for a sender who does not count, and for a message that was read before."""
        if isinstance(event, Removal):
            return Retraction(time, event.viewer, event.message_id, source)
        if not self._counts(event):
            return None
        meaning = self._meaning(time, event, source)
        if meaning and event.message_id:
            if event.message_id in (seen := self._seen[source]):
                return None
            seen.add(event.message_id)
        return meaning

    def _counts(self, message: ChatMessage) -> bool:
        return (self._count_bots or not is_from_bot(message)) and (self._count_shared or not message.shared)

    def _meaning(self, time: float, message: ChatMessage, source: str) -> CrowdEvent | Request | None:
        first, *rest = spoken_words(message.text) or [""]
        if team := self.words.team_of_word(first):
            return Vote(time, message.viewer, message.name, team, message.message_id, source)
        if (word := first.rstrip("!").replace("’", "'")) in self.fighter_words:
            return Backing(time, message.viewer, message.name, word, message.message_id, source)
        if word == RANK:
            return RankRequest(time, (source, message.viewer), message.name)
        if word == FORGET:
            return ForgetRequest(time, (source, message.viewer))
        if first != COMMAND:
            return None
        if not rest:
            return RulesRequest(time)
        # A partner channel's moderators do not moderate this one.
        return self._order(time, rest) if message.moderator and not message.shared else None

    def _order(self, time: float, words: list[str]) -> CrowdEvent | Request | None:
        match words:
            case [word, *_] if word in _PLAIN_ORDERS:
                return _PLAIN_ORDERS[word](time)
            case ["new", "score", *_]:
                return NewScore(time)
            case ["hide" | "unhide" as order, name, *_]:
                return HideName(time, name, hidden=order == "hide")
            case ["pin", word, amount, *_] if percent := _PERCENT.fullmatch(amount):
                team = word.removeprefix("!")
                if team in ("cheer", "jeer"):
                    return Pin(time, "cheer" if team == "cheer" else "jeer", int(percent[1]))
                if own_team := self.words.team_of_word(word):
                    return Pin(time, own_team, int(percent[1]))
        return None


class RecentIds:
    """Holds the last `capacity` ids added, and at most twice as many."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._newer: set[str] = set()
        self._older: set[str] = set()

    def __contains__(self, key: str) -> bool:
        return key in self._newer or key in self._older

    def add(self, key: str) -> None:
        if len(self._newer) >= self._capacity:
            self._older, self._newer = self._newer, set()
        self._newer.add(key)
