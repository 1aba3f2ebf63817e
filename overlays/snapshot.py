"""Everything that pages and OBS show, as plain data. `/state.json` is a Snapshot, field for field."""

from dataclasses import dataclass
from typing import Any, Literal

from overlays.health import Health

Side = Literal["cheer", "jeer"]
Role = Literal["agent", "opponent"]
Rate = Literal["viewers", "time"]
Source = Literal["live", "replay", "rehearsal"]

# One line of a fightingice-trace/1 file: `frame`, `players` (P1, P2) and `projectiles`.
Frame = dict[str, Any]

# What drawing needs from a character's files: `name`, the sprite's `width` and `height`, and `moves`, which
# maps each action to its `length`, `startup`, `active`, `damage`, `cost`, `type`, `projectile`, and its
# `body` and `attack` boxes (left, right, top, bottom within the sprite, facing right).
CharacterSheet = dict[str, Any]


@dataclass(frozen=True)
class Voter:
    name: str
    side: Side
    age: float  # seconds since the vote; it runs out at the window's length


@dataclass(frozen=True)
class Voting:
    cheer_word: str
    jeer_word: str
    cheer_helps: Role
    rate: Rate
    window: float
    quorum: int
    gain: float


@dataclass(frozen=True)
class Override:
    """A moderator holds F: paused (no side), or pinned as if `side` led by `percent`."""

    side: Side | None = None
    percent: int = 0


@dataclass(frozen=True)
class Cast:
    agent_name: str
    opponent_name: str
    agent_side: Literal[1, 2]
    opponent: str  # the next round's player, one of `opponents`
    opponents: tuple[str, ...]
    keyboard: bool  # a person plays this round's opponent from the control page


@dataclass(frozen=True)
class Round:
    number: int
    phase: Literal["waiting", "fight", "break"]
    frame: int
    frames: int  # its full length, at 60 a second
    start_hp: int  # 0 in time mode, where HP only goes negative


@dataclass(frozen=True)
class Verdict:
    """The round that just ended."""

    winner: Role | None
    knockout: bool
    agent_hp: int
    opponent_hp: int
    cheers: int  # viewers whose last vote in the round was a cheer
    jeers: int
    backers: tuple[str, ...]  # some of those who voted for the winner


@dataclass(frozen=True)
class Score:
    """The night's rounds. `cheers` and `jeers` count those won by the fighter that the word helps."""

    agent: int = 0
    opponent: int = 0
    draws: int = 0
    cheers: int = 0
    jeers: int = 0


@dataclass(frozen=True)
class Moment:
    time: float  # seconds into the show
    round: int
    frame: int
    f: float
    lead: int
    target_lead: float


@dataclass(frozen=True)
class Snapshot:
    time: float  # seconds into the show
    f: float
    pf: float
    nf: float
    cheers: int  # PF's numerator
    jeers: int
    lead: int  # the agent's HP less the opponent's
    target_lead: float
    voting: Voting
    override: Override | None
    voters: tuple[Voter, ...]  # the newest few standing votes, newest first
    source: Source
    rehearsal_crowd: str | None  # quiet, busy, raid or troll
    cast: Cast
    round: Round
    verdict: Verdict | None  # during the break
    score: Score
    history: tuple[Moment, ...]  # one a second, for the last few minutes
    health: dict[str, Health]  # `chat`, `game`, and `obs` if the show drives it
    last_message_age: float | None
    votes: int
    dropped_messages: int
    frames: int
    late_frames: int
    real_game: bool = False  # FightingICE, whose fighters stand where the overlay would otherwise go
