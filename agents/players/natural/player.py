"""The player called `natural`."""

from random import Random

from agents.engine.constants import Action
from agents.engine.state import character_on
from agents.players.natural.choosing import PhrasePlayer
from agents.players.natural.habits import Habits
from agents.players.natural.style import Style, load_style
from agents.players.player import Player, Seat
from agents.players.skill import Impaired, Weakness


class _Natural(PhrasePlayer):
    def __init__(self, style: Style, seat: Seat) -> None:
        random = Random(seat.seed)
        super().__init__(Habits(style, character_on(seat.matchup, seat.side), random), seat, random)
        # By what the keys really start, because walking and then crouching also spells a special move.
        for special in range(Action.STAND_D_DF_FA, len(Action)):
            self._offers.opening_costs[special] = style.saves_specials


def new_natural(seat: Seat) -> Player:
    style = load_style(seat.style_folder)
    weakness = Weakness(misjudges=style.misjudges)
    return Impaired(_Natural(style, seat), seat, lambda f: (weakness, f))
