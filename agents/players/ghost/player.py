"""A ghost: it chooses among the keys that its person pressed in the situations most like this one."""

from random import Random

import numpy as np

from agents.engine.constants import Action
from agents.engine.state import Fight, character_on, fighter_on
from agents.players.ghost.cases import IS_CHOSEN_STEP, MIRRORED, Cases, Situation, place_of
from agents.players.natural.choosing import Phrase, PhrasePlayer, calm
from agents.players.natural.habits import Habits
from agents.players.natural.style import load_style
from agents.players.player import Observation, Seat
from agents.players.steering.search import Outlook
from agents.records import as_plain
from agents.search.menus import MAX_MENU

_NEAR_CASES = 22
# Frames that are typed of a case. Fewer while it cannot act, so that it is ready when it can.
_TYPED_WHEN_FREE, _TYPED_WHEN_LOCKED = 10, 5

_FAR_BELOW = 15.0  # HP from the target
_BORROWED_WEIGHT = 0.5  # beside 1 for a near case

_STEP_COST = 8.0  # HP, for a step that has been made one standard deviation too often
_HEAD_START = 10  # steps, so that the person's usual ones are favoured from a round's start


class Recollection:
    """Finds cases. The one that goes on from the last choice weighs as much as all the rest."""

    def __init__(self, cases: Cases, seat: Seat) -> None:
        self._cases, self._side, self._matchup = cases, seat.side, as_plain(seat.matchup)
        self._free_frame = 0  # the last in which it could act
        self._sequels: list[int] = []  # of each phrase on offer: the case that goes on from it
        self._following: int | None = None

    def is_ready(self, observation: Observation) -> bool:
        """Always: people also press keys while they cannot act, which is how they time a combo."""
        self._free_frame = observation.frame if observation.in_control else self._free_frame
        return True

    def phrases(
        self, observation: Observation, held_keys: int, outlook: Outlook, count: int = _NEAR_CASES
    ) -> list[Phrase]:
        cases, following = self._cases, self._following
        situation = self._situation(observation, held_keys if outlook.front else MIRRORED[held_keys])
        weights = dict.fromkeys(cases.nearest(situation, count), 1.0)
        if following is not None and cases.is_usable(following):
            weights[following] = count if cases.can_act[following] == observation.in_control else 1
        frames = _TYPED_WHEN_FREE if observation.in_control else _TYPED_WHEN_LOCKED
        self._sequels = [case + frames for case in weights]
        rows = cases.keys[list(weights)] if outlook.front else MIRRORED[cases.keys[list(weights)]]
        return [
            Phrase(keys, frames, weight) for keys, weight in zip(rows.tolist(), weights.values(), strict=True)
        ]

    def note_choice(self, place: int) -> None:
        self._following = self._sequels[place] if place < len(self._sequels) else None

    def _situation(self, observation: Observation, keys: int) -> Situation:
        assert observation.seen is not None
        side, matchup = self._side, self._matchup
        me, other = fighter_on(observation.seen, side), fighter_on(observation.seen, 1 - side)
        return Situation(
            observation.in_control,
            observation.frame - self._free_frame,
            keys,
            me.energy,
            me.action,
            *place_of(me, character_on(matchup, side)),
            other.action,
            *place_of(other, character_on(matchup, 1 - side)),
        )


class _RecollectionAndHabits:
    """A beginner's moves may never reach the target. Far below it, some of `natural`'s are on offer too."""

    def __init__(self, cases: Cases, seat: Seat, random: Random) -> None:
        style, character = load_style(seat.style_folder), character_on(seat.matchup, seat.side)
        self._own, self._habits, self._random = (
            Recollection(cases, seat),
            Habits(style, character, random),
            random,
        )
        self.is_ready, self.note_choice = self._own.is_ready, self._own.note_choice

    def phrases(self, observation: Observation, held_keys: int, outlook: Outlook) -> list[Phrase]:
        borrows = observation.in_control and outlook.shortfall > _FAR_BELOW
        own = self._own.phrases(observation, held_keys, outlook, _NEAR_CASES // 2 if borrows else _NEAR_CASES)
        if own and not borrows:
            return own
        others = self._habits.phrases(observation, held_keys, outlook)
        borrowed = self._random.sample(others, min(MAX_MENU - len(own), len(others)))
        return own + [each._replace(weight=_BORROWED_WEIGHT) for each in borrowed]


class GhostPlayer(PhrasePlayer):
    """Each choice may be true to its case while the whole drifts, say into the air, where it is safe.

    So a step from one action to the next costs more if the ghost makes it more often than its person did.
    """

    def __init__(self, cases: Cases, seat: Seat) -> None:
        random = Random(seat.seed)
        super().__init__(_RecollectionAndHabits(cases, seat, random), seat, random)
        self._usual_shares = cases.steps / max(cases.steps.sum(), 1)
        self._steps = np.zeros_like(cases.steps)
        self._side, self._action, self._could_act = seat.side, Action.NEUTRAL.value, False

    def observe(self, seen: Fight, frame: int, held_keys: int) -> None:
        super().observe(seen, frame, held_keys)
        me = fighter_on(seen, self._side)
        if self._could_act and IS_CHOSEN_STEP[self._action, me.action]:
            self._steps[self._action, me.action] += 1
        self._action, self._could_act = me.action, me.control

    def _make_offers(self, outlook: Outlook) -> None:
        super()._make_offers(outlook)
        due = self._usual_shares * (self._steps.sum() + _HEAD_START)
        excess = (self._steps - due) / np.sqrt(self._steps + due + 1)
        self._offers.step_costs = calm(outlook) * _STEP_COST * excess
