"""A show at one moment, as pages, OBS and the status line see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from common.leaderboard import Leaderboard
from common.model import (
    ROLES,
    Corner,
    Fighter,
    GhostStatus,
    Health,
    Hold,
    Override,
    Pair,
    Phase,
    PlayedRound,
    Score,
    Second,
    ShowKind,
    Sound,
    Stage,
    SupportKind,
    Team,
    Tuning,
    Upset,
    corner_of,
    lead_of,
    percentages,
    side_of,
    skill_level,
    target_lead,
)


@dataclass(frozen=True)
class NamedVote:
    name: str
    team: Team
    age: float  # in seconds; it runs out at the window's length
    source: str = ""


@dataclass(frozen=True)
class RoundState:
    number: int
    phase: Phase
    frame: int
    frames: int  # its full length, at 60 a second
    start_hp: int  # 0 in time mode, where HP only goes negative
    start_hps: Pair[int]  # P1's and P2's, which differ from that for a fighter with a bar of its own


@dataclass(frozen=True)
class StageState:
    name: Stage
    countdown: int | None = None  # seconds until the next round, if that is what comes next
    hold: Hold | None = None  # why the lobby waits, or will once this round is over
    final_push: bool = False
    new_fighters: bool = False  # they, or a moderator, have just cleared the votes
    votes_open: bool = True  # one that is typed on seeing this will count
    is_ending: bool = False  # no round will follow


@dataclass(frozen=True)
class Meter:
    """One team's hype."""

    level: float  # from 0 to 1
    ultimate: Literal["called", "landed", "missed"] | None = None  # now, or a moment ago
    by: str = ""  # the viewer who filled the meter, unless they may not be named


@dataclass(frozen=True)
class Greeting:
    """For a raid, a subscription, a gift or Bits."""

    kind: SupportKind
    name: str  # unless they may not be named
    amount: int
    number: int  # counts up


@dataclass(frozen=True)
class MatchState:
    format: str
    first_to: int
    prize: str
    wins: Pair[int]  # the agent's, then the opponent's
    round: int  # of this match
    earlier: int  # matches, also those that were given up
    card: dict[str, Any]  # the format's own


@dataclass(frozen=True, kw_only=True)
class Chosen:
    """For the next round, with what else could be."""

    show: str
    shows: dict[str, str]  # with their labels
    is_called: bool  # so that the players and the wins for a match cannot be chosen
    first_to: int
    pair: Sequence[Fighter]  # the agent and the opponent
    agents: Sequence[str]
    opponents: Sequence[str]
    characters: dict[str, str]  # with their names


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    time: float  # seconds into the show
    kind: ShowKind
    health: dict[str, Health]  # `chat`, `game`, `journal`, and `obs` if the show drives it
    # The crowd.
    f: float
    pf: float
    nf: float
    cheers: int  # PF's numerator
    jeers: int
    tuning: Tuning
    reach: float  # the window's length now
    name_words: dict[Team, str]  # `!` and a fighter's name, where that backs them
    hype: dict[Team, Meter] | None
    leaderboard: Leaderboard
    override: Override | None
    voters: tuple[NamedVote, ...]  # the newest few standing votes, newest first
    removals: int  # when this rises, a page drops every name that it is no longer sent
    votes: int
    dropped_messages: int
    last_message_age: float | None
    rehearsal_crowd: str | None  # quiet, busy, raid or troll
    raid: Greeting | None
    thanks: Greeting | None
    # The fight.
    corners: Pair[Corner]
    invited: Pair[Corner]  # those whom a vote backs now. After a match they are the next pair
    delay: float  # of the stream
    hp: Pair[int]
    round: RoundState
    last_round: PlayedRound | None  # during the break
    backers: tuple[str, ...]  # some of those who voted for its winner
    upset: Upset | None
    upset_by: str  # the viewer whose ultimate it was
    added_lead: int  # by ultimates, to the agent's
    called_lead: int | None = None  # where calls set the target, and F does not
    calling: Mapping[str, Any] = field(default_factory=dict)  # the ladder's keys of /state.json
    stage: StageState
    match: MatchState
    happenings: Sequence[dict[str, Any]]  # of the last moments, each with a `number` and a `kind`
    score: Score  # since these two fighters stepped in
    history: tuple[Second, ...]  # the last few minutes
    frames: int
    late_frames: int
    real_game: bool  # FightingICE, whose fighters stand where the overlay would otherwise go
    keyboard: bool  # a person plays this round from the control page
    difficulty: float | None  # if F moves the agent's skill around it, and so there is no target lead
    lasting_score: tuple[int, int] | None  # the rounds that the person on screen has ever won, and lost
    chosen: Chosen
    refusal: str  # why the player that was last chosen could not play
    ghost: GhostStatus
    sound: Sound
    for_researchers: bool
    follows_votes: bool  # either fighter does

    @property
    def lead(self) -> int:
        """Of the corner that F is about."""
        return lead_of(self.hp, side_of(self.corners, "agent"))

    @property
    def target_lead(self) -> float | None:
        if self.called_lead is not None:
            return self.called_lead
        return target_lead(self.f) + self.added_lead if self.difficulty is None else None

    @property
    def percentages(self) -> dict[Team, int]:
        return percentages(self.cheers, self.jeers)


def as_state(now: Snapshot) -> dict[str, Any]:
    """`/state.json`. docs/pages.md lists the keys that are promised."""
    return {**present_of(now), "history": history_of(now)}


def present_of(now: Snapshot) -> dict[str, Any]:
    side, tuning = side_of(now.corners, "agent"), now.tuning
    chosen = now.chosen
    same = (
        "time",
        "f",
        "pf",
        "nf",
        "cheers",
        "jeers",
        "lead",
        "rehearsal_crowd",
        "real_game",
        "removals",
        "happenings",
    )
    totals = ("last_message_age", "votes", "dropped_messages", "frames", "late_frames")
    return {
        **{name: getattr(now, name) for name in (*same, *totals)},
        **now.calling,
        "target_lead": now.target_lead,
        "percent": now.percentages,
        "research": now.for_researchers,
        "skill": None if now.difficulty is None else skill_level(now.difficulty, now.f),
        "lasting_score": now.lasting_score and dict(zip(("wins", "losses"), now.lasting_score, strict=True)),
        "source": now.kind,
        "health": {part: vars(health) for part, health in now.health.items()},
        "voting": {
            "cheer_word": corner_of(now.corners, "cheer").word,
            "jeer_word": corner_of(now.corners, "jeer").word,
            "cheer_helps": corner_of(now.corners, "cheer").role,
            "rate": tuning.rate,
            "window": now.reach,
            "is_followed": now.follows_votes,
            "per_round": tuning.per_round,
            "name_words": now.name_words,
            "quorum": tuning.quorum,
            "gain": tuning.gain,
            "delay": now.delay,
            "invited": [
                {"role": each.role, "side": each.team, "name": each.name, "word": each.word}
                for each in now.invited
            ],
        },
        "override": now.override and {"side": now.override.team, "percent": now.override.percent},
        "voters": [
            {"name": vote.name, "side": vote.team, "age": vote.age, "source": vote.source}
            for vote in now.voters
        ],
        "cast": {
            "agent_name": now.corners[side].name,
            "opponent_name": now.corners[1 - side].name,
            "agent_side": side + 1,
            **{role: each.player for role, each in zip(ROLES, chosen.pair, strict=True)},
            **{
                f"{role}_character": each.character and each.character.upper()
                for role, each in zip(ROLES, chosen.pair, strict=True)
            },
            "agents": chosen.agents,
            "opponents": chosen.opponents,
            "characters": [{"character": each, "name": name} for each, name in chosen.characters.items()],
            "playing": {corner.role: corner.player for corner in now.corners},
            "refusal": now.refusal,
            "keyboard": now.keyboard,
        },
        "raid": now.raid and vars(now.raid),
        "thanks": now.thanks and vars(now.thanks),
        "ghost": vars(now.ghost),
        "round": vars(now.round),
        "verdict": now.last_round and _verdict(now.last_round, now),
        "stage": vars(now.stage),
        "match": _match(now.match),
        "chosen": {name: getattr(chosen, name) for name in ("show", "shows", "is_called", "first_to")},
        "sound": vars(now.sound),
        "hype": now.hype and {team: vars(meter) for team, meter in now.hype.items()},
        "standings": _standings(now.leaderboard),
        "score": vars(now.score),
    }


def history_of(now: Snapshot) -> list[dict[str, Any]]:
    side = side_of(now.corners, "agent")
    return [_moment(second, side) for second in now.history]


def _verdict(played: PlayedRound, now: Snapshot) -> dict[str, Any]:
    side = side_of(played.corners, "agent")
    return {
        "winner": played.winner and played.winner.role,
        "knockout": played.result.knockout,
        "agent_hp": played.result.hp[side],
        "opponent_hp": played.result.hp[1 - side],
        "cheers": played.voters["cheer"],
        "jeers": played.voters["jeer"],
        "backers": now.backers,
        "best_backer": now.leaderboard.best_backer,
        "upset": now.upset,
        "upset_by": now.upset_by,
    }


def _match(match: MatchState) -> dict[str, Any]:
    usual = {name: getattr(match, name) for name in ("format", "first_to", "prize", "round", "earlier")}
    wins = dict(zip(ROLES, match.wins, strict=True))
    return {
        **usual,
        "wins": wins,
        "is_over": match.first_to in match.wins,
        "number": 1,
        "bracket": None,
        **match.card,
    }


def _standings(board: Leaderboard) -> dict[str, Any]:
    return {
        "season": board.season,
        "tonight": [each.as_shown()._asdict() for each in board.tonight],
        "all_time": [each.as_shown()._asdict() for each in board.all_time],
        "hidden": board.hidden,
        "callout": board.callout and board.callout._asdict(),
    }


@lru_cache(maxsize=1024)  # each second is sent hundreds of times
def _moment(second: Second, side: int) -> dict[str, Any]:
    return {
        "time": second.time,
        "round": second.round,
        "frame": second.frame,
        "f": round(second.f, 4),
        "lead": lead_of(second.hp, side),
        "target_lead": second.target_lead and round(second.target_lead, 1),
    }
