"""Made-up snapshots, sheets and frames for tests of anything that shows them."""

import math
from dataclasses import replace

from agents.fighters import find_character, load_look
from common.leaderboard import Leaderboard
from common.model import (
    P1,
    Corner,
    Fighter,
    GhostStatus,
    Health,
    PlayedRound,
    RoundResult,
    Score,
    Second,
    Sound,
    Tuning,
    paired,
)
from overlays.snapshot import Chosen, MatchState, NamedVote, RoundState, Snapshot, StageState


def corners(*, side=P1, cheer_helps="agent", agent="Nova", words=("!cheer", "!jeer")):
    """`side` is the agent's."""
    votes = [{"team": "cheer", "word": words[0]}, {"team": "jeer", "word": words[1]}]
    ours, theirs = votes if cheer_helps == "agent" else votes[::-1]
    return paired(
        side,
        Corner(fighter=Fighter("a", agent, "showman"), steering=1, **ours),
        Corner(fighter=Fighter("b", "Brick", "mctsai"), steering=0, **theirs),
    )


FIGHTERS = ("NOVA", "ROOK", "VESPER", "JINX")
ROUND = RoundState(number=3, phase="fight", frame=2400, frames=5940, start_hp=400, start_hps=(400, 400))
PLAYED = PlayedRound(
    number=3,
    start=160,
    time=200,
    corners=corners(),
    result=RoundResult((86, 0), 2400, True),
    voters={"cheer": 14, "jeer": 6},
)
ROUND_OVER = {"number": 1, "kind": "round_over", "knockout": True}
HISTORY = tuple(
    Second(
        160.0 + second,
        3,
        60 * second,
        -second / 80,
        (200 + round(second + 15 * math.sin(second / 3)), 200),
        True,
    )
    for second in range(41)
)
SNAPSHOT = Snapshot(
    time=200.0,
    kind="live",
    health={"chat": Health("ok"), "game": Health("ok")},
    f=-0.5,
    pf=0.75,
    nf=0.25,
    cheers=6,
    jeers=2,
    tuning=Tuning(),
    reach=30.0,
    name_words={"cheer": "!nova", "jeer": "!brick"},
    hype=None,
    leaderboard=Leaderboard(),
    override=None,
    voters=(
        NamedVote("mika", "cheer", 1.0),
        NamedVote("grumble", "jeer", 8.0),
        NamedVote("otter_42", "cheer", 21.0),
    ),
    removals=0,
    votes=57,
    dropped_messages=0,
    last_message_age=1.0,
    rehearsal_crowd=None,
    raid=None,
    thanks=None,
    corners=corners(),
    invited=corners(),
    delay=5,
    hp=(250, 200),
    round=ROUND,
    last_round=None,
    backers=(),
    upset=None,
    upset_by="",
    added_lead=0,
    stage=StageState("fight"),
    match=MatchState("series", 2, "match", (1, 1), 3, 0, {}),
    happenings=(),
    score=Score(agent=1, opponent=1, cheers=1, jeers=1),
    history=HISTORY,
    frames=11000,
    late_frames=0,
    real_game=False,
    keyboard=False,
    difficulty=None,
    lasting_score=None,
    chosen=Chosen(
        show="duel",
        shows={"duel": "Chat's duel", "tournament": "A tournament"},
        is_called=False,
        first_to=2,
        pair=(Fighter("a", "Nova", "natural", "NOVA"), Fighter("b", "Rook", "mctsai", "ROOK")),
        agents=("natural", "showman", "gbeai"),
        opponents=("mctsai", "random", "human"),
        characters={"NOVA": "Nova", "ROOK": "Rook", "KESTREL": "Kestrel"},
    ),
    ghost=GhostStatus(),
    sound=Sound(),
    refusal="",
    for_researchers=False,
    follows_votes=True,
)


def snapshot(**changes):
    """The middle of a live round in which the cheers lead."""
    return replace(SNAPSHOT, **{"invited": changes.get("corners", SNAPSHOT.corners)} | changes)


def break_snapshot(**changes):
    """The break after that round, which the agent won."""
    usual = {"round": replace(ROUND, phase="break"), "last_round": PLAYED, "backers": ("mika", "otter_42")}
    return snapshot(
        **usual | {"stage": StageState("result", countdown=5), "happenings": [ROUND_OVER]} | changes
    )


def sheet(name="KESTREL", folder=None):
    from agents.engine.character_files import load_character  # loads Numba, which most users of this can skip
    from agents.engine.views import describe_character

    return describe_character(name, load_character(name, folder), load_look(find_character(name, folder)))


def player(centre, **changes):
    """A fighter standing on the floor, facing the middle of the stage."""
    return {
        "hp": 400,
        "energy": 0,
        "vx": 0,
        "vy": 0,
        "state": "STAND",
        "action": "STAND",
        "front": centre < 480,
        "remaining": 1,
        "hit_count": 0,
        "last_hit_frame": 0,
        "box": [centre - 30, centre + 30, 440, 640],
        "attack": None,
    } | changes


def frame(number=100, p1=None, p2=None):
    players = [p1 or player(300), p2 or player(660)]
    return {"frame": number, "players": players, "projectiles": [], "events": []}
