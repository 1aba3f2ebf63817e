"""What both stand-in games share: the engine's frames as a real game reports them, and a fight to show."""

import shutil
from pathlib import Path
from random import Random

import agents.engine
from agents.engine.boxes import Box, body
from agents.engine.commands import keys_for
from agents.engine.constants import Action
from agents.engine.frame import new_timeline, play_frame
from agents.engine.state import character_on
from agents.games.fightingice.frame_reports import AttackReport, FighterReport, FrameReport
from agents.games.game import load_setup
from agents.plan import Entrant
from common.model import P1
from tests.agents.plans import one_steered

CHARACTERS = Path(agents.engine.__file__).parent / "characters"

_START_ENERGY_COLUMN = 19
_BLANK = Box(0, 0, 0, 0)
_NO_ATTACK = AttackReport(True, False, 0, _BLANK, 0, 0, _BLANK, *[0] * 14, False)
_MOVES = [Action.STAND_D_DF_FA, Action.DASH, Action.FOR_JUMP, Action.STAND_B, Action.CROUCH_FB, Action.AIR_B]


def kestrel_plan(opponent="random", opponent_hp=None, **choices):
    return one_steered(
        agent=Entrant("random", "KESTREL"),
        opponent=Entrant(opponent, "KESTREL", hp=opponent_hp),
        **{"round_frames": 60, **choices},
    )


def kestrel_setup(rules="7.1", folder=None, **choices):
    return load_setup(kestrel_plan(**choices), rules=rules, folder=folder, usual_character="KESTREL")


def write_free_shooter(folder):
    """KESTREL, but able to throw a projectile from the start."""
    shutil.copytree(CHARACTERS, folder)
    path = folder / "KESTREL/Motion.csv"
    rows = [line.split(",") for line in path.read_text(encoding="utf-8").splitlines()]
    rows[1 + Action.STAND_D_DF_FA][_START_ENERGY_COLUMN] = "0"
    path.write_text("\n".join(map(",".join, rows)), encoding="utf-8")
    return folder


def lively_keys(frames, seed):
    """One side's keys for each frame: a projectile if it can afford one, then all sorts."""
    random = Random(seed)
    front = seed % 2 == 0
    keys = [0, *keys_for(Action.STAND_D_DF_FA, front=front)]
    while len(keys) < frames:
        keys += [
            *keys_for(random.choice(_MOVES), front=front),
            *[random.choice((0, 16, 32))] * random.randrange(6),
        ]
    return keys[:frames]


def lively_fight(matchup, seed=0):
    """Yields each frame's Fight, which is valid until the next."""
    timeline, frames = new_timeline(matchup), int(matchup.round_frames)
    for frame, keys in enumerate(
        zip(lively_keys(frames, 2 * seed), lively_keys(frames, 2 * seed + 1), strict=True)
    ):
        play_frame(timeline, frame, *keys)
        yield timeline.fights[frame % len(timeline.fights)]


def report_of(fight, matchup, round_number=1):
    fighters = [_fighter(fighter, matchup) for fighter in (fight.p1, fight.p2)]
    shots = [_attack(shot, matchup) for shot in fight.projectiles[: fight.projectile_count]]
    return FrameReport(int(fight.frame), round_number, fighters, shots)


def plain(report):
    """As dicts and lists."""
    if hasattr(report, "_asdict"):
        return {name: plain(value) for name, value in report._asdict().items()}
    return list(map(plain, report)) if isinstance(report, list) else report


def _fighter(fighter, matchup):
    box = body(fighter, character_on(matchup, fighter.side))
    attack = _attack(fighter.attack, matchup) if fighter.attacking else _NO_ATTACK
    return _fill(FighterReport, fighter, left=int(box.left), top=int(box.top), attack=attack)


def _attack(attack, matchup):
    move = character_on(matchup, attack.owner).moves[attack.source]
    own = {name: int(attack[name]) for name in ("age", "vx", "vy")}
    boxes = {"box": Box(*attack.box.item()), "attack": Box(*move.attack.item())}
    return _fill(AttackReport, move, is_absent=False, of_p1=bool(attack.owner == P1), **own, **boxes)


def _fill(kind, record, **given):
    return kind(**{name: record[name].item() for name in kind._fields if name not in given}, **given)
