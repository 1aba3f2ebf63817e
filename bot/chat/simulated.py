"""A simulated crowd, for trying a show with no chat. Its habits are invented, not measured."""

import asyncio
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from bot.chat.source import Deliver
from bot.crowd.messages import ChatMessage, Support
from bot.crowd.words import VoteWords
from common.model import MOVES, Health, Move, SupportKind

_FIRST_NAMES = (
    "Brave Cosmic Dizzy Fuzzy Grumpy Jolly Lucky Mellow Neon Pixel Quiet Rusty Salty Sleepy Turbo Witty"
)
_LAST_NAMES = (
    "Badger Comet Dingo Falcon Gecko Heron Koala Lynx Mango Newt Otter Panda Quokka Radish Walrus Yak"
)
_MOOD_SECONDS = 110  # from cheering to jeering and back
_PITY_HP = 150  # the lead at which most of the room's pity for the loser is felt
_TRUSTING = 0.4  # the share of calls that follow the hint; the rest are guesses
_JOINERS = 4  # so that the streamer's own fighter soon has its turn
_BEAT_SECONDS = 1 / 40
_LONGEST_GAP = 5  # seconds of chat made up at once, after a sleep


@dataclass(frozen=True)
class _Room:
    viewers: int
    votes_per_second: float
    bias: float = 0  # toward cheering
    spam_per_second: float = 0  # jeers from one troll


ROOMS = {
    "empty": _Room(viewers=0, votes_per_second=0),
    "quiet": _Room(viewers=4, votes_per_second=0.12),
    "busy": _Room(viewers=90, votes_per_second=1.6),
    "raid": _Room(viewers=2500, votes_per_second=40, bias=-2.5),
    "troll": _Room(viewers=8, votes_per_second=0.3, bias=2, spam_per_second=3),
}
USUAL_ROOM = "busy"


class SimulatedChat:
    """Its mood swings slowly, and it takes pity on whoever is losing."""

    name = "simulated"
    health = Health("ok")
    dropped = 0
    is_needed = True

    def __init__(self, words: VoteWords, *, seed: int) -> None:
        self.room = USUAL_ROOM
        self.cheered_lead = 0  # the HP lead of the fighter whom a cheer helps
        self.words = words
        self.calls: dict[Move, str] = {}  # what to type for each
        self.advice: Move | None = None  # what beats the hint of the open call
        self.caller: str | None = None  # if only one viewer may make it
        self.has_queue = False
        self._joined: set[str] = set()
        self._random = Random(seed)
        self._time = -2.0  # so that the first picture already has a few votes

    async def run(self, deliver: Deliver) -> None:
        clock = asyncio.get_running_loop().time
        began = clock()
        while True:
            for message in self.messages_until(clock() - began):
                deliver(message)
            await asyncio.sleep(_BEAT_SECONDS)

    def say(self, text: str) -> None:
        """Nobody is there to read it."""

    def messages_until(self, time: float) -> Iterator[ChatMessage]:
        room = ROOMS[self.room]
        seconds, self._time = min(time - self._time, _LONGEST_GAP), time
        pity = math.tanh(self.cheered_lead / _PITY_HP)
        mood = 2 * math.cos(math.tau * time / _MOOD_SECONDS) - pity + room.bias
        for _ in self._arrivals(room.votes_per_second, seconds):
            cheers = self._random.random() < 1 / (1 + math.exp(-mood))
            name = _name(self._random.randrange(room.viewers))
            yield ChatMessage(name.lower(), name, self.words.cheer[0] if cheers else self.words.jeer[0])
            if self.advice and not self.caller:
                yield self._call(name, self.advice)
        for name in map(_name, range(_JOINERS)):
            if (
                self.has_queue
                and room.viewers
                and name not in self._joined
                and any(self._arrivals(0.1, seconds))
            ):
                self._joined.add(name)
                yield ChatMessage(name.lower(), name, "!join")
            if (
                self.advice
                and name in self._joined
                and self.caller == name
                and any(self._arrivals(0.5, seconds))
            ):
                yield self._call(name, self.advice)
                self.advice = None
        for _ in self._arrivals(room.spam_per_second, seconds):
            yield ChatMessage("troll", "xX_Troll_Xx", self.words.jeer[0])

    def _call(self, name: str, advice: Move) -> ChatMessage:
        move = advice if self._random.random() < _TRUSTING else self._random.choice(MOVES)
        return ChatMessage(name.lower(), name, self.calls[move])

    def _arrivals(self, per_second: float, seconds: float) -> Iterator[bool]:
        """A Poisson process."""
        while per_second and (seconds := seconds - self._random.expovariate(per_second)) > 0:
            yield True


def fake_support(kind: SupportKind) -> ChatMessage:
    name, amount = _name(len(kind)), {"raid": 120, "subscription": 1, "gift": 100, "bits": 500}[kind]
    return ChatMessage(name.lower(), name, "", support=Support(kind, amount, is_total=kind == "gift"))


def _name(number: int) -> str:
    firsts, lasts = _FIRST_NAMES.split(), _LAST_NAMES.split()
    suffix, pair = divmod(number, len(firsts) * len(lasts))
    last, first = divmod(pair, len(firsts))
    return f"{firsts[first]}{lasts[(last + 5 * first) % len(lasts)]}{suffix or ''}"
