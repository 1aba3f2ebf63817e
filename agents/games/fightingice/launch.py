"""Checking a plan against a real game before anything starts."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from agents.games.fightingice.installation import Installation, has_display, inspect_game
from agents.games.game import Setup, load_setup
from agents.plan import HUMAN, JAR_PREFIX, Entrant, FightPlan, Rules
from common.errors import SettingsError, UserError

_log = logging.getLogger(__name__)

OUR_NAME, PERSONS_NAME = "crowdfight-P", "KeyBoard"  # as the game knows them; ours ends in the side

_USUAL_CHARACTER = "ZEN"
# Those of 4.5's AIs that were seen to play in 7 as well. Most others lack a method that 7 calls.
_SOUND_AIS = ("TOVOR", "ReiwaThunder", "LGIST_Bot", "DiceAI", "HaibuAI", "MuryFajarAI", "RandomAI")


@dataclass(frozen=True, kw_only=True)
class LaunchOptions:
    """What to ask of a real game."""

    setup: Setup
    installation: Installation | None
    address: tuple[str, int] | None  # of a running game; None to start the installation
    players: tuple[str, str]  # as the game names them
    our_sides: tuple[int, ...]  # those that answer through crowdfight
    human_side: int | None
    java_ai: str | None
    real_time: bool
    has_window: bool

    def dead_ai_error(self, cause: str) -> UserError:
        at_hand = self.installation.java_ais if self.installation else _SOUND_AIS
        others = [JAR_PREFIX + name for name in _SOUND_AIS if name in at_hand and name != self.java_ai]
        return UserError(
            f"The Java AI {self.java_ai} died in FightingICE {self.setup.rules} ({cause}). "
            f"Pick another opponent, such as {' or '.join([*others[:2], 'mctsai'])}."
        )


def check_plan(plan: FightPlan) -> LaunchOptions:
    if plan.speed not in (None, 1):
        raise SettingsError(
            f"FightingICE cannot run at speed {plan.speed:g}. Use --speed 1 or max, or the built-in game."
        )
    game = inspect_game(plan.game_dir) if plan.game_dir else None
    rules = _choose_rules(plan, game)
    our_sides = tuple(side for side, who in enumerate(plan.entrants) if who.is_ours)
    if not our_sides:
        raise SettingsError(
            "The real game shows its frames only to players. Give --agent one of crowdfight's own."
        )
    p1, p2 = (_name_in_game(entrant, side, game) for side, entrant in enumerate(plan.entrants))
    human_side = next((side for side, who in enumerate(plan.entrants) if who.player == HUMAN), None)
    real_time = plan.speed is not None or human_side is not None
    return LaunchOptions(
        setup=load_setup(
            plan, rules=rules, folder=_character_data(plan, game), usual_character=_USUAL_CHARACTER
        ),
        installation=game,
        address=plan.connect,
        players=(p1, p2),
        our_sides=our_sides,
        human_side=human_side,
        java_ai=next((name for name, who in zip((p1, p2), plan.entrants, strict=True) if who.jar), None),
        real_time=real_time,
        has_window=not plan.connect and _choose_window(rules, real_time, has_human=human_side is not None),
    )


def _choose_rules(plan: FightPlan, game: Installation | None) -> Rules:
    if game is None:
        return plan.rules or "7.1"
    if plan.rules and not plan.connect and (plan.rules == "4.5") != (game.rules == "4.5"):
        raise SettingsError(
            f"{game.folder} is FightingICE {game.rules}, not {plan.rules}. Leave out --rules."
        )
    return plan.rules or game.rules


def _character_data(plan: FightPlan, game: Installation | None) -> Path:
    if game is None or (plan.connect and plan.characters):
        if plan.characters is None:
            raise SettingsError(
                "A running game does not send its characters' moves. "
                "Add --game-dir with its folder, or --characters with its data/characters."
            )
        return plan.characters
    folder = game.folder / "data" / "characters"
    for entrant in plan.entrants:
        _pick(entrant.character or _USUAL_CHARACTER, game.characters, "character", folder)
    if plan.characters:
        _warn_once("The game plays by its own character files, so --characters is not used.")
    return folder


def _name_in_game(entrant: Entrant, side: int, game: Installation | None) -> str:
    if entrant.player == HUMAN:
        return PERSONS_NAME
    if not entrant.jar:
        return f"{OUR_NAME}{side + 1}"
    name = entrant.jar.removesuffix(".jar")
    return _pick(name, game.java_ais, "Java AI", game.folder / "data" / "ai") if game else name


def _pick(wanted: str, names: Sequence[str], kind: str, folder: Path) -> str:
    """The game hangs on a name that it lacks, or lets that side stand still."""
    for name in names:
        if name.casefold() == wanted.casefold():
            return name
    fix = f"Choose {', '.join(names)}, or put it there" if names else "Put it there"
    raise SettingsError(f"There is no {kind} {wanted} in {folder}. {fix}.")


def _choose_window(rules: Rules, real_time: bool, *, has_human: bool) -> bool:
    if has_display():
        return real_time
    if has_human:
        raise SettingsError(
            "A person plays at the game's window, and DISPLAY is not set. Run this on a desktop."
        )
    if rules == "4.5":
        raise SettingsError(
            "FightingICE 4.5 needs a display even without a window, and DISPLAY is not set. "
            "Put `xvfb-run -a` before the command, or use FightingICE 7."
        )
    if real_time:
        _warn_once("There is no display, so FightingICE runs without its window. /arena shows the fight.")
    return False


@cache
def _warn_once(text: str) -> None:
    """A study checks its plan again for every round."""
    _log.warning(text)
