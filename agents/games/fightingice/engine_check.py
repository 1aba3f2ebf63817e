"""Checking a real game's frames against the engine, to notice other data or other rules.

The keys of a Java AI or a person are unseen, so a frame passes if any pair of actions leads to it.
"""

import logging

from agents.compiling import compiled, inlined
from agents.engine.actions import request_action
from agents.engine.constants import Action
from agents.engine.frame import advance
from agents.engine.state import Attack, Character, Fight, Fighter, Matchup, copy_fight, new_fight
from agents.games.game import Setup
from agents.records import Record

_log = logging.getLogger(__name__)

_ACTIONS = len(Action)
_NO_ACTION = Action.NEUTRAL.value  # which no keys ask for


class _Workspace(Record):
    matchup: Matchup
    previous: Fight
    trial: Fight


class EngineCheck:
    """Warns once."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._work = _Workspace.zeros()
        self._has_warned = False
        self.start_round()
        _follows(self._work, new_fight(setup.matchup))  # compile now, while no round is running

    def start_round(self) -> None:
        self._work.matchup = self._setup.matchup
        self._work.previous = new_fight(self._setup.matchup)

    def check(self, fight: Fight) -> None:
        if self._has_warned or _follows(self._work, fight):
            return
        self._has_warned = True
        self._work.matchup.rules_7_1 = not self._work.matchup.rules_7_1
        if self._setup.rules != "4.5" and _follows(self._work, fight):
            fix = f"It plays by other rules: use --rules {'7.0' if self._setup.rules == '7.1' else '7.1'}."
        else:
            fix = "Check that --game-dir or --characters holds the character files of this very game."
        _log.warning(
            "The game differs from what crowdfight loaded (first in frame %d), so agents will misjudge. %s",
            fight.frame,
            fix,
        )


@compiled
def _follows(work: _Workspace, fight: Fight) -> bool:
    """If so, `fight` becomes the previous frame. One that comes after a gap is taken on trust."""
    follows = fight.frame != work.previous.frame + 1 or _is_reachable(work, fight)
    if follows:
        copy_fight(fight, work.previous)
    return follows


@inlined
def _is_reachable(work: _Workspace, fight: Fight) -> bool:
    trial, matchup = work.trial, work.matchup
    # Counting from the actions that were reported, the first pair is nearly always the one.
    for p1_step in range(_choices(work.previous.p1)):
        for p2_step in range(_choices(work.previous.p2)):
            copy_fight(work.previous, trial)
            _request(trial.p1, matchup.p1, (fight.p1.action + p1_step) % _ACTIONS)
            _request(trial.p2, matchup.p2, (fight.p2.action + p2_step) % _ACTIONS)
            advance(trial, matchup)
            if _same_fight(trial, fight):
                return True
    return False


@inlined
def _choices(fighter: Fighter) -> int:
    return _ACTIONS if fighter.control or fighter.hit_confirm else 1


@inlined
def _request(fighter: Fighter, character: Character, action: int) -> None:
    if action != _NO_ACTION:
        request_action(fighter, character, action)


@inlined
def _same_fight(one: Fight, other: Fight) -> bool:
    same = one.projectile_count == other.projectile_count
    for index in range(one.projectile_count):
        same = same and _attack_facts(one.projectiles[index]) == _attack_facts(other.projectiles[index])
    return same and _same_fighter(one.p1, other.p1) and _same_fighter(one.p2, other.p2)


@inlined
def _same_fighter(one: Fighter, other: Fighter) -> bool:
    same_attack = not one.attacking or _attack_facts(one.attack) == _attack_facts(other.attack)
    return same_attack and _fighter_facts(one) == _fighter_facts(other)


@inlined
def _fighter_facts(it: Fighter) -> tuple[tuple[int, ...], ...]:
    return (
        (it.hp, it.energy, it.x, it.y, it.vx, it.vy, it.remaining, it.hit_count),
        (it.action, it.state),
        (it.front, it.control, it.hit_confirm, it.attacking),
    )


@inlined
def _attack_facts(it: Attack) -> tuple[int, ...]:
    return it.age, it.box.left, it.box.right, it.box.top, it.box.bottom
