"""Making a ghost from a person's logs, and testing it on rounds that it has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from agents.engine.character_files import load_character
from agents.engine.commands import BUTTONS, TYPABLE, keys_for
from agents.engine.constants import Action
from agents.lab.action_logs import acts_of, read_action_logs
from agents.lab.fingerprints import Act, fingerprint, similarity
from agents.lab.game_logs import Moment
from agents.lab.persons_rounds import MINUTE, PersonsRound, persons_rounds
from agents.lab.watching import Moments
from agents.match import Match
from agents.plan import GHOST_PREFIX, PAPER_PLAYOUTS, Budget, Entrant, FightPlan
from agents.players.ghost.cases import cases_of, place_of
from agents.players.ghost.files import Ghost, GhostRound, ghost_path, save_ghost
from agents.players.ghost.player import GhostPlayer
from agents.records import as_plain
from common.errors import UserError
from common.model import P1

_HELD_BACK = 4  # one round in this many
_TEST_ROUNDS = 4
_TEST_PLAYOUTS = 200

_GUESSED_STEP, _GUESSED_PRESS = 3, 6  # frames


@dataclass(frozen=True)
class MadeGhost:
    """As `crowdfight ghost --json` prints it."""

    player: str
    file: str
    character: str
    rounds: int
    minutes: float
    likeness: float
    own_likeness: float

    def __str__(self) -> str:
        return (
            f"{self.player} has learned {self.minutes:g} minutes of play as {self.character}. "
            f"Its likeness to rounds that it had not seen is {self.likeness:.2f}, where the person's own is "
            f"{self.own_likeness:.2f} and 1 is the most."
        )


def make_ghost(
    name: str,
    paths: Iterable[Path],
    *,
    characters: Path | None,
    player: str | None = None,
    character: str | None = None,
) -> MadeGhost:
    ghost_path(name)  # a name that cannot be saved is refused before the work
    rounds = persons_rounds(read_action_logs(paths), player=player, character=character)
    ghost = learn(rounds, characters)
    likeness, own_likeness = _measure_likeness(rounds, characters)
    return MadeGhost(
        player=GHOST_PREFIX + name.lower(),
        file=str(save_ghost(name, ghost)),
        character=ghost.character,
        rounds=len(rounds),
        minutes=round(sum(len(each.own) for each in rounds) / MINUTE, 1),
        likeness=round(likeness, 3),
        own_likeness=round(own_likeness, 3),
    )


def learn(rounds: Sequence[PersonsRound], characters: Path | None) -> Ghost:
    try:
        return Ghost(character=rounds[0].character, rounds=[_as_stored(each, characters) for each in rounds])
    except (KeyError, ValueError):
        raise UserError(
            "These logs hold moves or places that the game does not have. Copy them again."
        ) from None


def _measure_likeness(rounds: Sequence[PersonsRound], characters: Path | None) -> tuple[float, float]:
    """To the rounds held back: of a ghost of the rest, against `mctsai` at F = 0; and of that rest itself."""
    learned, held_back = _hold_back(rounds)
    character = rounds[0].character
    plan = FightPlan(
        entrants=(
            Entrant("candidate", character, Budget(playouts=_TEST_PLAYOUTS)),
            Entrant("mctsai", character, Budget(playouts=PAPER_PLAYOUTS)),
        ),
        characters=characters,
    )
    match = Match(plan, guests={"candidate": partial(GhostPlayer, cases_of(learn(learned, characters)))})
    unseen = fingerprint(acts_of(each.own) for each in held_back)
    return (
        similarity(fingerprint(_acts_in(match, number) for number in range(_TEST_ROUNDS)), unseen),
        similarity(fingerprint(acts_of(each.own) for each in learned), unseen),
    )


def _hold_back(rounds: Sequence[PersonsRound]) -> tuple[list[PersonsRound], list[PersonsRound]]:
    """Those to learn from, and those to test on. Of a single round, the end is held back."""
    if len(rounds) == 1:
        whole, cut = rounds[0], len(rounds[0].own) * (_HELD_BACK - 1) // _HELD_BACK
        start, end = (
            replace(whole, own=whole.own[part], other=whole.other[part])
            for part in (slice(cut), slice(cut, None))
        )
        return [start], [end]
    places = range(len(rounds) - 1, 0, -_HELD_BACK)
    return [each for place, each in enumerate(rounds) if place not in places], [
        rounds[place] for place in places
    ]


def _as_stored(played: PersonsRound, characters: Path | None) -> GhostRound:
    own, other = (
        as_plain(load_character(name, characters)) for name in (played.character, played.other_character)
    )
    actions, other_actions = (
        [Action[each.action].value for each in side] for side in (played.own, played.other)
    )
    x, height = zip(*map(place_of, map(_as_fighter, played.own, actions), [own] * len(actions)), strict=True)
    other_x, other_height = zip(
        *map(place_of, map(_as_fighter, played.other, other_actions), [other] * len(actions)), strict=True
    )
    has_keys = any(each.keys for each in played.own)
    return GhostRound(
        keys=[each.keys or 0 for each in played.own] if has_keys else guess_keys(played.own),
        can_act=[int(own.moves[action].control) for action in actions],
        front=[int(each.front) for each in played.own],
        energy=[each.energy for each in played.own],
        action=actions,
        x=list(x),
        height=list(height),
        other_action=other_actions,
        other_x=list(other_x),
        other_height=list(other_height),
    )


def _as_fighter(moment: Moment, action: int) -> Any:
    return SimpleNamespace(x=moment.x, y=moment.y, front=moment.front, action=action)


def guess_keys(moments: Sequence[Moment]) -> list[int]:
    """Keys that would start these actions, for a recording of a real game, which hides a person's own."""
    keys, start = [0] * len(moments), 0
    for name, run in groupby(moment.action for moment in moments):
        action, length = Action[name], len(list(run))
        if action in TYPABLE and action not in (Action.STAND, Action.AIR):
            *gesture, last = keys_for(action, front=moments[max(start - 1, 0)].front)
            is_press = last & BUTTONS or (
                Action.BACK_STEP <= action <= Action.BACK_JUMP and action != Action.CROUCH
            )
            lead_in = [lever for lever in gesture for _ in range(_GUESSED_STEP)]
            typed = lead_in + [last] * (min(_GUESSED_PRESS, length - 1) if is_press else length)
            if start >= len(lead_in):
                keys[start - len(lead_in) : start - len(lead_in) + len(typed)] = typed
        start += length
    return keys


def _acts_in(match: Match, number: int) -> list[Act]:
    moments = Moments()
    match.play_round(number, lambda _: 0, moments.watch)
    return acts_of(moments.sides[P1])
