"""The papers' experiments: `study`, `fingerprint`, `ghost` and `survey`."""

from pathlib import Path
from typing import Annotated, Literal

from annotated_types import Interval

from agents.lab.design import PAPER_SCHEDULES, Design
from agents.plan import GHOST_PREFIX, HUMAN, PAPER_PLAYOUTS, PAPER_SECONDS, Budget, Entrant, FSchedule
from bot.settings.base import Settings, parsed_by, setting
from bot.settings.fight import DataSettings, GameSettings, SearchSettings, parse_player, parse_schedule
from bot.settings.output import HtmlSettings
from bot.settings.show import AddressSettings
from common.errors import SettingsError

STUDY_FOLDER = Path("study")

_QUICK_ROUNDS = 8  # about a minute on two cores
_STEERING_PLAYOUTS = 400  # for showman, natural and ghosts, which gain little from more


def _names(text: str) -> tuple[str, ...]:
    if not (names := tuple(name.strip() for name in text.split(",") if name.strip())):
        raise ValueError("it should be names with commas between them")
    return names


def _players(text: str) -> tuple[str, ...]:
    players = tuple(dict.fromkeys(map(parse_player, _names(text))))
    if HUMAN in players:
        raise ValueError("a person cannot take part in a study")
    return players


def _schedules(text: str) -> tuple[FSchedule, ...]:
    return tuple(dict.fromkeys(map(parse_schedule, text.split(","))))


Players = Annotated[tuple[str, ...], parsed_by(_players)]


class AgentsSettings(Settings, title="Players"):
    agents: Players = setting(
        default=("gbeai", "rsfai", "showman"),
        metavar="A,B",
        about="Who a study tests. A survey takes these from its study, or else the first two there.",
    )


class StudySettings(AgentsSettings, GameSettings, SearchSettings, title="Study"):
    opponents: Players = setting(
        default=("masochist", "mctsai"),
        metavar="A,B",
        about="The weak one first. With --game-dir, the paper's own are jar:TOVOR,jar:MctsAi.",
    )
    schedules: Annotated[tuple[FSchedule, ...], parsed_by(_schedules)] = setting(
        default=PAPER_SCHEDULES, metavar="F,F:F", about="The settings of F."
    )
    out: Path = setting(default=STUDY_FOLDER, metavar="DIR", about="Where results go, and are resumed from.")
    workers: Annotated[int, Interval(ge=1, le=1024)] | None = setting(
        default=None, metavar="N", about="Rounds to play at once. By default one for each core."
    )
    cluster: str | None = setting(
        default=None, metavar="ADDRESS", about="A Dask scheduler, to play the rounds on its workers instead."
    )
    cluster_key: Path | None = setting(
        default=None, metavar="FILE", about="The certificate and key of a tls:// cluster, in one PEM file."
    )
    open_cluster: bool = setting(
        default=False, about="Accept a scheduler on another computer without TLS, which obeys anyone."
    )

    def design(self) -> Design:
        if (seconds := self.round_seconds or PAPER_SECONDS) % 1:
            raise SettingsError("A study measures every second, so --round-seconds must be a whole number.")
        character = self.character and self.character.upper()
        their_character = self.opponent_character.upper() if self.opponent_character else character
        their_budget = Budget(playouts=self.opponent_playouts)
        return Design(
            agents=tuple(Entrant(name, character, self._budget(name)) for name in self.agents),
            opponents=tuple(Entrant(name, their_character, their_budget) for name in self.opponents),
            schedules=self.schedules,
            rounds=self.rounds or _QUICK_ROUNDS,
            round_seconds=int(seconds),
            start_hp=self.start_hp(in_show=False),
            rules=self.rules,
            characters=self.characters and self.characters.resolve(),
            game_dir=self.game_dir and self.game_dir.resolve(),
            seed=self.seed or 0,  # not a new one each time, or no study could be resumed
        )

    def _budget(self, agent: str) -> Budget:
        """A count unless a time is asked for, since only a count makes a round depend on its seed alone."""
        if "think_ms" in self.model_fields_set and not self.playouts:
            return Budget(self.think_ms)
        steers = agent in ("showman", "natural") or agent.startswith(GHOST_PREFIX)
        return Budget(playouts=self.playouts or (_STEERING_PLAYOUTS if steers else PAPER_PLAYOUTS))


class FingerprintSettings(HtmlSettings, title="Fingerprints"):
    split: Literal["opponent", "f"] | None = setting(
        default=None, metavar="opponent|f", about="Count a player separately for each opponent, or each F."
    )
    pair: Annotated[tuple[str, ...], parsed_by(_names)] = setting(
        default=(),
        metavar="A,B",
        about="Name the sequences that set these two apart. By default the least alike.",
    )


class GhostSettings(DataSettings, title="Ghost"):
    player: str | None = setting(
        default=None,
        metavar="NAME",
        about="Whom a ghost learns from, as `fingerprint` names them. By default the person.",
    )
    learn_character: str | None = setting(
        default=None, metavar="NAME", about="Which of their characters. By default the one played most."
    )


class SurveySettings(AgentsSettings, AddressSettings, DataSettings, title="Survey"):
    answers: Path = setting(
        default=Path("survey.jsonl"), metavar="FILE", about="Where a survey's answers are kept."
    )
    ask_chat: str | None = setting(
        default=None, metavar="CHANNEL", about="Let a Twitch channel's viewers answer with !a and !b."
    )
    ghost: str | None = setting(
        default=None,
        metavar="NAME",
        about="Ask which of two fighters is this person, and which is their ghost.",
    )
    result: bool = setting(default=False, about="Ask nobody, and print the result of the answers so far.")
