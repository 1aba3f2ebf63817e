"""What a rulebot knows about fighting. Reach and damage come from the data, so it plays any character."""

from random import Random
from typing import NamedTuple

from agents.engine.boxes import Box, body
from agents.engine.constants import Action, State
from agents.engine.state import Attack, Fight, Matchup, character_on, fighter_on, is_projectile

HELD = (Action.FORWARD_WALK, Action.DASH, Action.STAND_GUARD, Action.CROUCH_GUARD)

_GUARDS = (Action.STAND_GUARD, Action.CROUCH_GUARD)
_OPENERS = (
    Action.STAND_A,
    Action.STAND_B,
    Action.CROUCH_A,
    Action.CROUCH_B,
    Action.STAND_FA,
    Action.CROUCH_FB,
)
_LINKS = (Action.STAND_FA, Action.STAND_FB, Action.STAND_F_D_DFB, Action.STAND_D_DB_BB)
_WHIMS = (*HELD, *_OPENERS, Action.FOR_JUMP, Action.BACK_STEP)
_SHOT = Action.STAND_D_DF_FB
_ULTIMATE = Action.STAND_D_DF_FC

_NEAR, _FAR = 120, 240  # pixels between the bodies
_GUESS_FRAMES = 10  # of the 14 that the picture is late, since most movement slows down
_SHOT_WARNING_FRAMES = 35


class Situation(NamedTuple):
    gap: int  # pixels between the bodies by now, at a guess
    front: bool
    energy: int
    in_air: bool
    opponent_state: int
    shot_coming: bool


class Rules:
    def __init__(self, matchup: Matchup, side: int, random: Random) -> None:
        self._matchup, self._side, self._random = matchup, side, random
        self._moves = list(character_on(matchup, side).moves)
        edge = self._moves[Action.STAND].body.right
        self._reach = [int(move.attack.right - edge + move.speed_x * move.startup) for move in self._moves]

    def read(self, seen: Fight) -> Situation:
        me, opponent = fighter_on(seen, self._side), fighter_on(seen, 1 - self._side)
        mine = body(me, character_on(self._matchup, self._side))
        theirs = body(opponent, character_on(self._matchup, 1 - self._side))
        shots = (shot for shot in seen.projectiles[: seen.projectile_count] if shot.owner != self._side)
        front = bool(mine.left + mine.right < theirs.left + theirs.right)
        closing = (me.vx - opponent.vx) * (1 if front else -1) * _GUESS_FRAMES
        return Situation(
            gap=int(max(theirs.left - mine.right, mine.left - theirs.right) - closing),
            front=front,
            energy=int(me.energy),
            in_air=bool(me.state == State.AIR),
            opponent_state=int(opponent.state),
            shot_coming=any(_is_about_to_hit(shot, mine) for shot in shots),
        )

    def choose(self, situation: Situation, *, bold: bool) -> Action:
        """The first rule that applies."""
        if situation.shot_coming:
            return Action.STAND_GUARD
        if situation.in_air and situation.gap < _NEAR:
            return Action.AIR_B
        if situation.opponent_state in (State.STAND, State.CROUCH) and self._has_ultimate(situation):
            return _ULTIMATE
        if situation.gap > _FAR and bold and self._can_shoot(situation):
            return _SHOT
        if situation.gap > _NEAR:
            return Action.DASH if bold else Action.FORWARD_WALK
        if not bold or situation.opponent_state == State.DOWN:
            return self._random.choice(_GUARDS)
        in_reach = [action for action in _OPENERS if self._reach[action] >= situation.gap]
        if not in_reach:
            return Action.FORWARD_WALK
        return self._random.choices(in_reach, [self._worth(action) for action in in_reach])[0]

    def whim(self) -> Action:
        return self._random.choice(_WHIMS)

    def link(self, action: Action, situation: Situation) -> tuple[Action, int] | None:
        """The hardest attack that can cut `action` short once it has hit, and after how many frames."""
        move = self._moves[action]
        links = [
            link
            for link in _LINKS
            if self._moves[link].level <= move.cancel_level < move.level and self._can_pay(link, situation)
        ]
        links = [link for link in links if self._reach[link] >= self._reach[action]]
        if not links or move.cancel_frame >= move.length:
            return None
        hardest = max(links, key=lambda link: self._moves[link].damage)
        return hardest, int(max(move.cancel_frame, move.startup + 1))

    def _has_ultimate(self, situation: Situation) -> bool:
        in_range = is_projectile(self._moves[_ULTIMATE]) or situation.gap < _NEAR
        return in_range and self._can_pay(_ULTIMATE, situation)

    def _can_shoot(self, situation: Situation) -> bool:
        return is_projectile(self._moves[_SHOT]) and self._can_pay(_SHOT, situation) and not situation.in_air

    def _can_pay(self, action: Action, situation: Situation) -> bool:
        return bool(situation.energy + self._moves[action].start_energy >= 0)

    def _worth(self, action: Action) -> float:
        """Damage for the time that it takes, and never quite nothing."""
        move = self._moves[action]
        return float(max(move.damage, 1) / max(move.length, 1)) ** 2


def _is_about_to_hit(shot: Attack, target: Box) -> bool:
    distance = target.left - shot.box.right if shot.vx > 0 else shot.box.left - target.right
    return bool(0 < distance < abs(shot.vx) * _SHOT_WARNING_FRAMES)
