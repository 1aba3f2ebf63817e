"""The actions that a search chooses among."""

from typing import Annotated

from agents.compiling import inlined
from agents.engine.actions import can_afford
from agents.engine.constants import Action, State
from agents.engine.state import Character, Fighter
from agents.records import Byte, Record
from agents.search.rng import Rng, roll


def actions_named(names: str) -> tuple[int, ...]:
    return tuple(Action[name].value for name in names.split())


# In MctsAi's order, which matters: with few playouts most choices are ties, and the earliest wins.
GROUND_ACTIONS = actions_named("""
    STAND_D_DF_FC STAND_D_DB_BA BACK_STEP FORWARD_WALK DASH JUMP FOR_JUMP BACK_JUMP STAND_GUARD CROUCH_GUARD
    THROW_A THROW_B STAND_A STAND_B CROUCH_A CROUCH_B STAND_FA STAND_FB CROUCH_FA CROUCH_FB
    STAND_D_DF_FA STAND_D_DF_FB STAND_F_D_DFA STAND_F_D_DFB STAND_D_DB_BB
""")
AIR_ACTIONS = actions_named("""
    AIR_GUARD AIR_A AIR_B AIR_DA AIR_DB AIR_FA AIR_FB AIR_UA AIR_UB
    AIR_D_DF_FA AIR_D_DF_FB AIR_F_D_DFA AIR_F_D_DFB AIR_D_DB_BA AIR_D_DB_BB
""")
MAX_MENU = len(GROUND_ACTIONS)


class Menu(Record):
    count: int
    actions: Annotated[list[Byte], MAX_MENU]


@inlined
def fill_menu(menu: Menu, fighter: Fighter, character: Character) -> None:
    """What the fighter can pay for, in the air or on the ground as it is now."""
    in_air = fighter.state == State.AIR
    menu.count = 0
    for index in range(len(AIR_ACTIONS) if in_air else len(GROUND_ACTIONS)):
        action = AIR_ACTIONS[index] if in_air else GROUND_ACTIONS[index]
        if can_afford(fighter, character, action):
            menu.actions[menu.count] = action
            menu.count += 1


@inlined
def any_of(menu: Menu, rng: Rng) -> int:
    return menu.actions[roll(rng, menu.count)]
