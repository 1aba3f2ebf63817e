"""The players that can be asked for by name."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from agents.plan import HUMAN, FightPlan
from agents.players import paper
from agents.players.player import Player, Seat
from agents.players.random_player import RandomPlayer
from agents.players.rulebot import LEVELS, RuleBot
from agents.players.showman.player import Showman
from common.errors import SettingsError

ROSTER: dict[str, Callable[[Seat], Player]] = {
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


def check_players(plan: FightPlan, *, has_keyboard: bool) -> None:
    """A real game brings its own keyboard."""
    for entrant in plan.entrants:
        name = entrant.player
        if name == HUMAN and plan.is_built_in and not has_keyboard:
            raise SettingsError(
                "A person plays the built-in game from the control page of a show in real time. "
                "Use `crowdfight demo --opponent human`, or add --game-dir."
            )
        if name not in (*ROSTER, HUMAN) and not entrant.jar:
            guess = "".join(f" Did you mean {near}?" for near in get_close_matches(name, ROSTER, n=1))
            raise SettingsError(
                f"There is no player {name!r}.{guess} Choose {', '.join(ROSTER)}, human or jar:NAME."
            )
