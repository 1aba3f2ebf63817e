"""The players that can be asked for by name."""

from collections.abc import Callable, Collection
from dataclasses import replace
from difflib import get_close_matches
from functools import partial

from agents.plan import GHOST_PREFIX, HUMAN, Entrant, FightPlan
from agents.players import paper
from agents.players.ghost.cases import load_cases
from agents.players.ghost.files import ghost_names
from agents.players.ghost.player import GhostPlayer
from agents.players.natural.player import new_natural
from agents.players.player import Player, Seat
from agents.players.random_player import RandomPlayer
from agents.players.rulebot import LEVELS, RuleBot
from agents.players.showman.player import Showman
from common.errors import SettingsError

NewPlayer = Callable[[Seat], Player]

ROSTER: dict[str, NewPlayer] = {
    "natural": new_natural,
    "showman": Showman,
    "mctsai": partial(paper.PaperAgent, paper.MCTSAI),
    "eai": partial(paper.PaperAgent, paper.EAI),
    "beai": partial(paper.PaperAgent, paper.BEAI),
    "gbeai": partial(paper.PaperAgent, paper.GBEAI),
    "rsfai": partial(paper.PaperAgent, paper.RSFAI),
    "random": RandomPlayer,
    "masochist": partial(paper.PaperAgent, paper.MASOCHIST),
    **{f"rulebot-{level}": partial(RuleBot, dials) for level, dials in enumerate(LEVELS, start=1)},
}
_NEVER_TRY_TO_WIN = ("eai", "beai", "masochist")


def player_names() -> list[str]:
    """All of crowdfight's own, with the user's ghosts."""
    return [*ROSTER, *(GHOST_PREFIX + name for name in ghost_names())]


def find_player(entrant: Entrant) -> NewPlayer:
    if entrant.ghost is None:
        return ROSTER[entrant.player]
    return partial(GhostPlayer, load_cases(entrant.ghost))


def check_players(plan: FightPlan, *, has_keyboard: bool, guests: Collection[str] = ()) -> None:
    """A real game brings its own keyboard."""
    for entrant in plan.entrants:
        name = entrant.player
        if name == HUMAN and plan.is_built_in and not has_keyboard:
            raise SettingsError(
                "A person plays the built-in game from the control page of a show in real time. "
                "Use `crowdfight demo --opponent human`, or add --game-dir."
            )
        if not (name in (*ROSTER, *guests, HUMAN) or entrant.jar or entrant.ghost is not None):
            guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, player_names(), n=1))
            raise SettingsError(
                f"There is no player {name!r}.{guess} "
                f"Choose {', '.join(ROSTER)}, human, ghost:NAME or jar:NAME."
            )
    agent = plan.entrants[plan.agent_side]
    if plan.steers_skill and (agent.jar or agent.player in _NEVER_TRY_TO_WIN):
        raise SettingsError(
            f"--steer skill needs an agent of crowdfight's that tries to win, and {agent.player} is not one. "
            "Use --agent natural."
        )


def with_ghosts_characters(plan: FightPlan) -> FightPlan:
    """A ghost plays the character that it learned. So does its opponent, unless told otherwise."""
    learned = [None if each.ghost is None else load_cases(each.ghost).character for each in plan.entrants]
    for entrant, character in zip(plan.entrants, learned, strict=True):
        if character and entrant.character and entrant.character.upper() != character:
            raise SettingsError(
                f"{entrant.player} learned to play {character}, not {entrant.character.upper()}. "
                f"Give it {character}, or make another ghost from rounds as {entrant.character.upper()}."
            )
    p1, p2 = (
        replace(entrant, character=entrant.character or learned[side] or learned[1 - side])
        for side, entrant in enumerate(plan.entrants)
    )
    return replace(plan, entrants=(p1, p2))
