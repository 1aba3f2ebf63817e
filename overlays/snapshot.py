"""A show at one moment, as pages, OBS and the status line see it."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from common.model import (
    Corner,
    GhostStatus,
    Health,
    Override,
    Pair,
    Phase,
    PlayedRound,
    Score,
    Second,
    ShowKind,
    Team,
    Tuning,
    corner_of,
    lead_of,
    side_of,
    skill_level,
    target_lead,
)


@dataclass(frozen=True)
class NamedVote:
    name: str
    team: Team
    age: float  # in seconds; it runs out at the window's length


@dataclass(frozen=True)
class RoundState:
    number: int
    phase: Phase
    frame: int
    frames: int  # its full length, at 60 a second
    start_hp: int  # 0 in time mode, where HP only goes negative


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
    override: Override | None
    voters: tuple[NamedVote, ...]  # the newest few standing votes, newest first
    removals: int  # when this rises, a page drops every name that it is no longer sent
    votes: int
    dropped_messages: int
    last_message_age: float | None
    rehearsal_crowd: str | None  # quiet, busy, raid or troll
    # The fight.
    corners: Pair[Corner]
    hp: Pair[int]
    round: RoundState
    last_round: PlayedRound | None  # during the break
    backers: tuple[str, ...]  # some of those who voted for its winner
    score: Score
    history: tuple[Second, ...]  # the last few minutes
    frames: int
    late_frames: int
    real_game: bool  # FightingICE, whose fighters stand where the overlay would otherwise go
    keyboard: bool  # a person plays this round from the control page
    difficulty: int | None  # if F moves the agent's skill around it, and so there is no target lead
    next_agent: str  # one of `agents`
    agents: tuple[str, ...]
    next_opponent: str  # one of `opponents`
    opponents: tuple[str, ...]
    refusal: str  # why the player that was last chosen could not play
    ghost: GhostStatus

    @property
    def lead(self) -> int:
        """Of the corner that F is about."""
        return lead_of(self.hp, side_of(self.corners, "agent"))


def as_state(now: Snapshot) -> dict[str, Any]:
    """`/state.json` and the pages' `snapshot` message. Its keys are released, and go by role."""
    side, tuning = side_of(now.corners, "agent"), now.tuning
    same = ("time", "f", "pf", "nf", "cheers", "jeers", "lead", "rehearsal_crowd", "real_game", "removals")
    totals = ("last_message_age", "votes", "dropped_messages", "frames", "late_frames")
    return {
        **{name: getattr(now, name) for name in (*same, *totals)},
        "target_lead": None if now.difficulty else target_lead(now.f),
        "skill": now.difficulty and skill_level(now.difficulty, now.f),
        "source": now.kind,
        "health": {part: vars(health) for part, health in now.health.items()},
        "voting": {
            "cheer_word": corner_of(now.corners, "cheer").word,
            "jeer_word": corner_of(now.corners, "jeer").word,
            "cheer_helps": corner_of(now.corners, "cheer").role,
            "rate": tuning.rate,
            "window": tuning.window,
            "quorum": tuning.quorum,
            "gain": tuning.gain,
        },
        "override": now.override and {"side": now.override.team, "percent": now.override.percent},
        "voters": [{"name": vote.name, "side": vote.team, "age": vote.age} for vote in now.voters],
        "cast": {
            "agent_name": now.corners[side].name,
            "opponent_name": now.corners[1 - side].name,
            "agent_side": side + 1,
            "agent": now.next_agent,
            "agents": now.agents,
            "opponent": now.next_opponent,
            "opponents": now.opponents,
            "refusal": now.refusal,
            "keyboard": now.keyboard,
        },
        "ghost": vars(now.ghost),
        "round": vars(now.round),
        "verdict": now.last_round and _verdict(now.last_round, now.backers),
        "score": vars(now.score),
        "history": [_moment(second, side) for second in now.history],
    }


def _verdict(played: PlayedRound, backers: tuple[str, ...]) -> dict[str, Any]:
    side = side_of(played.corners, "agent")
    return {
        "winner": played.winner and played.winner.role,
        "knockout": played.result.knockout,
        "agent_hp": played.result.hp[side],
        "opponent_hp": played.result.hp[1 - side],
        "cheers": played.voters["cheer"],
        "jeers": played.voters["jeer"],
        "backers": backers,
    }


@lru_cache(maxsize=1024)  # each second is sent thousands of times
def _moment(second: Second, side: int) -> dict[str, Any]:
    return {
        "time": second.time,
        "round": second.round,
        "frame": second.frame,
        "f": round(second.f, 4),
        "lead": lead_of(second.hp, side),
        "target_lead": second.target_lead and round(second.target_lead, 1),
    }
