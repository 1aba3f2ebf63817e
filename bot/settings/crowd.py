"""From chat to F."""

from typing import Annotated, Any

from bot.crowd.parser import CHEER_WORDS, JEER_WORDS, ChatParser, VoteWords
from bot.settings.base import Settings, parsed_by, setting
from common.model import Gain, Quorum, Rate, Role, Tuning, Window


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.replace(";", ",").split(",") if word.strip())


Words = Annotated[tuple[str, ...], parsed_by(_words)]


class CrowdSettings(Settings, title="Crowd"):
    cheer_words: Words = setting(
        default=CHEER_WORDS, metavar="A,B", about="First words that cheer, as viewers type them."
    )
    jeer_words: Words = setting(default=JEER_WORDS, metavar="A,B", about="First words that jeer.")
    window: Window = setting(default=Tuning.window, metavar="S", about="Seconds for which a vote counts.")
    rate: Rate = setting(
        default=Tuning.rate,
        metavar="viewers|time",
        about="PF is a share of the voters, or of the window's seconds.",
    )
    quorum: Quorum = setting(default=Tuning.quorum, metavar="N", about="Voters needed to move F all the way.")
    gain: Gain = setting(default=Tuning.gain, metavar="X", about="Multiplies F.")
    crowd_backs: Role | None = setting(
        default=None,
        metavar="agent|opponent",
        about="Whom a cheer helps. By default the agent, or the opponent if that is a person.",
    )
    count_bots: bool = setting(default=False, about="Count the votes of known chat bots.")
    count_shared: bool = setting(default=False, about="Count votes from partner channels in shared chat.")

    def chat_parser(self) -> ChatParser:
        words = VoteWords(self.cheer_words, self.jeer_words)
        return ChatParser(words, count_bots=self.count_bots, count_shared=self.count_shared)

    def chosen_tuning(self) -> dict[str, Any]:
        """The fields of a Tuning that the user set. In a replay they override a journal's own."""
        chosen = self.model_dump(include={"window", "rate", "quorum", "gain"}, exclude_unset=True)
        return chosen | ({"backs": self.crowd_backs} if self.crowd_backs else {})
