"""The page's form, made from the same models as the flags."""

from contextlib import suppress
from typing import Any

from agents.fighters import characters_of
from agents.games.fightingice.installation import inspect_game
from agents.plan import GHOST_PREFIX, HUMAN, JAR_PREFIX
from agents.players.ghost.files import ghost_names
from bot.settings.base import Option
from bot.settings.choices import GROUPS, OPTIONS, Choices
from bot.settings.fight import NAMED_PLAYERS, DataSettings, FightSettings
from common.errors import UserError

_ON_THE_PAGE = {
    "run `crowdfight doctor`": "press Check everything under Help",
    ", in the app or with `crowdfight login`": " under Settings",
    "`crowdfight login`": "a login",
    "into the app's page, or into CROWDFIGHT_OBS_PASSWORD": "into step 2 of Set-up",
    "--obs or CROWDFIGHT_OBS is wrong. ": "",
    "A show drives OBS only with --obs, usually --obs 127.0.0.1:4455.": "OBS is not added under Set-up.",
    "Name a channel to try its chat: crowdfight doctor CHANNEL": "No channel has been entered under Set-up.",
    "`crowdfight obs-setup` or ": "",
    "`crowdfight app` leads through getting one. Then put it into CROWDFIGHT_YOUTUBE_KEY.": (
        "Step 1 of Set-up says how to get one."
    ),
    "To use them, add": "To use them, set",
    "as in --columns": "under “Columns”, as in",
    "--columns": "“Columns”",
}
_SECTIONS = ("Fighters", "Votes", "Rounds", "Sound", "The real FightingICE", "Chat", "For researchers")
IN_SET_UP = [name for name, option in OPTIONS.items() if option.page and option.page.section == "Set-up"]
_ELSEWHERE = {*IN_SET_UP, "tournament", "client_id"}


def label_of(name: str) -> str:
    return OPTIONS[name].label


def in_page_words(text: str) -> str:
    """A message that was written for the terminal, with each flag called by its label."""

    def label(flag: re.Match[str]) -> str:
        name = flag[1].replace("-", "_")
        return f"“{label_of(name)}”" if name in OPTIONS else flag[0]

    for in_terminal, on_page in _ON_THE_PAGE.items():
        text = text.replace(in_terminal, on_page)
    return re.sub(r"(?<![\w'\"-])--([a-z][a-z-]*)", label, text)


def describe_form(choices: Choices) -> list[dict[str, Any]]:
    """It looks into folders, so keep it off the event loop. No secret is in it."""
    schemas = {
        name: each for group in GROUPS for name, each in group.model_json_schema()["properties"].items()
    }
    values = {name: value for group in GROUPS for name, value in choices.load(group)}
    menus = _choices_on_disk(choices.load(DataSettings))

    def describe(option: Option) -> dict[str, Any]:
        text, _ = choices.in_force.find(option) or ("", "")
        return {
            "name": option.name,
            "section": option.page.section if option.page else _SECTIONS[-1],
            "label": option.label,
            "about": option.page.hint if option.page else in_page_words(option.about),
            "is_switch": option.is_switch,
            "choices": menus.get(option.name) or _choices_in(schemas[option.name]),
            "value": values[option.field] if option.is_switch else text,
            "default": option.default_text,
            "fixed_by": choices.fixed_by(option.name),
            "applies": option.applies,
        }

    fields = [describe(each) for each in OPTIONS.values() if each.has_flag and each.name not in _ELSEWHERE]
    return sorted(fields, key=lambda field: (_SECTIONS.index(field["section"]), field["label"]))


def _choices_in(schema: dict[str, Any]) -> list[str] | None:
    return next((each["enum"] for each in schema.get("anyOf", [schema]) if "enum" in each), None)


def _choices_on_disk(data: DataSettings) -> dict[str, list[str]]:
    agents = [*NAMED_PLAYERS, *(GHOST_PREFIX + name for name in ghost_names())]
    choices = {"agent": agents, "opponent": [HUMAN, *agents, *(f"rulebot-{level}" for level in range(1, 6))]}
    with suppress(UserError):  # a folder that has gone is reported when a show starts
        characters = list(characters_of(FightSettings(**dict(data)).plan(in_show=True)))
        choices |= {"character": characters, "opponent_character": characters}
        if data.game_dir:
            choices["opponent"] += [JAR_PREFIX + name for name in inspect_game(data.game_dir).java_ais]
    return choices
