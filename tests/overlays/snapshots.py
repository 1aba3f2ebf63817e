"""Made-up snapshots, sheets and frames for tests of anything that shows them."""

import math
from dataclasses import replace

from overlays.health import Health
from overlays.snapshot import Cast, Moment, Round, Score, Snapshot, Verdict, Voter, Voting

VOTING = Voting("!cheer", "!jeer", cheer_helps="agent", rate="viewers", window=30.0, quorum=3, gain=1.0)
CAST = Cast(
    "Nova", "Brick", agent_side=1, opponent="mctsai", opponents=("mctsai", "random", "human"), keyboard=False
)
ROUND = Round(number=3, phase="fight", frame=2400, frames=5940, start_hp=400)
VERDICT = Verdict(
    "agent", knockout=True, agent_hp=86, opponent_hp=0, cheers=14, jeers=6, backers=("mika", "otter_42")
)
HISTORY = tuple(
    Moment(
        160.0 + second, 3, 60 * second, -second / 80, round(second + 15 * math.sin(second / 3)), 1.5 * second
    )
    for second in range(41)
)
SNAPSHOT = Snapshot(
    time=200.0,
    f=-0.5,
    pf=0.75,
    nf=0.25,
    cheers=6,
    jeers=2,
    lead=50,
    target_lead=60.0,
    voting=VOTING,
    override=None,
    voters=(Voter("mika", "cheer", 1.0), Voter("grumble", "jeer", 8.0), Voter("otter_42", "cheer", 21.0)),
    source="live",
    rehearsal_crowd=None,
    cast=CAST,
    round=ROUND,
    verdict=None,
    score=Score(agent=1, opponent=1, cheers=1, jeers=1),
    history=HISTORY,
    health={"chat": Health("ok"), "game": Health("ok")},
    last_message_age=1.0,
    votes=57,
    dropped_messages=0,
    frames=11000,
    late_frames=0,
)


def snapshot(**changes):
    """The middle of a live round in which the cheers lead. Change a part with `replace(CAST, ...)`."""
    return replace(SNAPSHOT, **changes)


def break_snapshot(**changes):
    """The break after that round, which the agent won."""
    return snapshot(**{"round": replace(ROUND, phase="break"), "verdict": VERDICT} | changes)


def sheet(name="KESTREL", folder=None):
    from agents.engine.character_files import load_character  # loads Numba, which most users of this can skip
    from agents.engine.views import describe_character

    return describe_character(name, load_character(name, folder))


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
    return {"frame": number, "players": [p1 or player(300), p2 or player(660)], "projectiles": []}
