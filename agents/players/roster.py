"""The players that can be asked for by name."""

from collections.abc import Callable
from functools import partial

from agents.players import paper
from agents.players.chance import RandomPlayer
from agents.players.player import Player, Seat
from agents.players.rulebot import LEVELS, RuleBot
from agents.players.showman import Showman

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
