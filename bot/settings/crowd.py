"""From chat to F."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from annotated_types import Ge, Interval

from bot.settings.declaring import Settings, setting

if TYPE_CHECKING:
    from bot.crowd.teller import Teller


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.replace(";", ",").split(",") if word.strip())


class CrowdSettings(Settings, title="Crowd"):
    cheer_words: tuple[str, ...] = setting(
        default=("!cheer",),
        metavar="A,B",
        parse=_words,
        about="First words that cheer, as viewers type them.",
    )
    jeer_words: tuple[str, ...] = setting(
        default=("!jeer",), metavar="A,B", parse=_words, about="First words that jeer."
    )
    window: Annotated[float, Interval(gt=0, le=3600)] = setting(
        default=30.0, metavar="S", about="Seconds for which a vote counts."
    )
    rate: Literal["viewers", "time"] = setting(
        default="viewers",
        metavar="viewers|time",
        about="PF is a share of the voters, or of the window's seconds.",
    )
    quorum: Annotated[int, Ge(1)] = setting(
        default=3, metavar="N", about="Voters needed to move F all the way."
    )
    gain: Annotated[float, Ge(0)] = setting(default=1.0, metavar="X", about="Multiplies F.")
    crowd_backs: Literal["agent", "opponent"] | None = setting(
        default=None,
        metavar="agent|opponent",
        about="Whom a cheer helps. By default the agent, or the opponent if that is a person.",
    )
    count_bots: bool = setting(default=False, about="Count the votes of known chat bots.")
    count_shared: bool = setting(default=False, about="Count votes from partner channels in shared chat.")

    def teller(self) -> "Teller":
        from bot.crowd.teller import Teller
        from bot.crowd.words import VoteWords

        words = VoteWords(self.cheer_words, self.jeer_words)
        return Teller(words, count_bots=self.count_bots, count_shared=self.count_shared)

    def chosen_tuning(self) -> dict[str, Any]:
        """The fields of a Tuning that the user set. In a replay they override a journal's own."""
        chosen = {name: getattr(self, name) for name in self.chosen & {"window", "rate", "quorum", "gain"}}
        return chosen | ({"backs": self.crowd_backs} if self.crowd_backs else {})
