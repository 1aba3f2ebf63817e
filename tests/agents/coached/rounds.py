"""Plays a coached round, and keeps what an audience would have seen."""

from dataclasses import dataclass, field

from agents.engine.constants import Action, AttackType
from agents.engine.state import character_on, fighter_on
from agents.plan import Entrant, FightPlan


def coached(characters=("NOVA", "ROOK"), hp=(300, 300), **details):
    entrants = tuple(Entrant("natural", name, hp=each) for name, each in zip(characters, hp, strict=True))
    return FightPlan(entrants=entrants, start_hp=300, is_coached=True, **details)


@dataclass
class Seen:
    matchup: object
    hp: dict = field(default_factory=dict)  # by frame
    actions: dict = field(default_factory=dict)
    outcomes: list = field(default_factory=list)
    result: object = None

    def actions_of(self, side, start, frames):
        return [pair[side] for frame, pair in self.actions.items() if start <= frame < start + frames]

    def call_shown(self, side, reveal):
        """In the 2 s after a reveal: a guard held for a third of a second, or else the first attack."""
        moves, guarded, before = character_on(self.matchup, side).moves, 0, self.actions[reveal][side]
        for action in self.actions_of(side, reveal, 120):
            guarded += "GUARD" in action.name
            if action != before and moves[action].damage:
                if guarded < 20 or moves[action].type == AttackType.THROW:
                    return "throw" if moves[action].type == AttackType.THROW else "attack"
                break
            before = action
        return "block" if guarded >= 20 else None


def play(match, coachings):
    """`coachings` has one for some frames."""
    director, seen = match.new_director(1), Seen(match.setup.matchup)

    def watch(tick, _):
        if tick.frame in coachings:
            director.coach(coachings[tick.frame])
        if (shown := tick.shown) is not None:
            seen.outcomes += director.ultimates.follow(shown)
            seen.hp[int(shown.frame)] = tick.hp
            seen.actions[int(shown.frame)] = [Action(fighter_on(shown, side).action) for side in (0, 1)]

    seen.result = match.play_round(1, lambda _: 0.0, watch, director=director)
    return seen
