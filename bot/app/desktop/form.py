"""The page's form, made from the same models as the flags."""

import re
from contextlib import suppress
from typing import Any

from agents.fighters import characters_of
from agents.games.fightingice.installation import inspect_game
from agents.plan import GHOST_PREFIX, HUMAN, JAR_PREFIX
from agents.players.ghost.files import ghost_names
from bot.app.desktop.preferences import GROUPS, OPTIONS, Preferences
from bot.settings.base import Option
from bot.settings.fight import NAMED_PLAYERS, DataSettings, FightSettings
from common.errors import UserError

# What a streamer may want, with a label and a hint. All else is for researchers, in the flags' own words.
_SECTIONS = {
    "Fighters": {
        "character": ("Fighter", ""),
        "agent_name": ("Fighter's name", "Viewers can vote with it. Usually the character's own."),
        "agent": ("Fighter is played by", ""),
        "opponent_character": ("Opponent", ""),
        "opponent_name": ("Opponent's name", ""),
        "opponent": ("Opponent is played by", ""),
        "person_name": ("Your name", "When you fight it yourself. Your ghost goes by it too."),
        "difficulty": ("Difficulty", "When you fight it yourself: from 1, the easiest, to 5."),
        "characters": ("Folder of your own fighters", "Paste its path."),
    },
    "Votes": {
        "cheer_words": ("Words that cheer", "With commas between them. The first is shown."),
        "jeer_words": ("Words that jeer", ""),
        "no_hype": ("No ultimates", "Then the count alone decides."),
    },
    "Rounds": {
        "first_to": ("Wins for a match", ""),
        "entrants": ("Entrants", "For a tournament: 4, 8, or that many names with commas between them."),
        "round_seconds": ("Longest round, in seconds", "Usually 99."),
        "break_seconds": ("Break, in seconds", ""),
        "rounds": ("Rounds in a show", "Usually it goes on until you end it."),
        "wait": ("Start on hold", "The lobby waits until you press Start."),
    },
    "Sound": {
        "effects_volume": ("Effects volume", "From 0 to 100."),
        "crowd_volume": ("Crowd volume", ""),
        "music_volume": ("Music volume", ""),
        "mute": ("No sound", ""),
    },
    "The real FightingICE": {
        "game_dir": (
            "The game's folder",
            "Paste the path of the folder that holds FightingICE.jar, or leave it empty.",
        ),
    },
    "Chat": {
        "announce": ("Announce results in chat", "It needs the Twitch login below."),
        "no_raids": ("Do not greet raids", ""),
        "no_subscriptions": ("Do not thank for subscriptions", "Nor for gifts of them."),
        "no_bits": ("Do not thank for Bits", ""),
        "youtube_hours": (
            "Hours on YouTube",
            "Only for shows of over five hours. Its votes then come a little later.",
        ),
        "words": ("File of translated words", "Paste its path."),
    },
}
_HINTS = {name: hint for section in _SECTIONS.values() for name, (_, hint) in section.items()}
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
_FOR_RESEARCHERS = "For researchers"
IN_SET_UP = {
    "channel": "Your channel",
    "youtube": "Your YouTube stream",
    "youtube_key": "Your key",
    "show": "Kind of show",
    "obs": "OBS's address",
    "obs_password": "Password",
}
_LABELS = IN_SET_UP | {name: label for section in _SECTIONS.values() for name, (label, _) in section.items()}

_WHEN = {
    "at once": {
        *_SECTIONS["Sound"],
        "window",
        "rate",
        "quorum",
        "gain",
        "research",
        "announce",
        "no_raids",
        "no_subscriptions",
        "no_bits",
        "on_air_only",
    },
    "at once, with a new score": {"first_to", "tournament"},
    "from the next show": {"wait", "record", "seed", "youtube_hours", "youtube_quota", "youtube_cost"},
    "when crowdfight is started again": {"port", "host", "words"},
}


def label_of(name: str) -> str:
    return _LABELS.get(name) or name.replace("_", " ").capitalize()


def in_page_words(text: str) -> str:
    """A message that was written for the terminal, with each flag called by its label."""

    def label(flag: re.Match[str]) -> str:
        name = flag[1].replace("-", "_")
        return f"“{label_of(name)}”" if name in OPTIONS else flag[0]

    for in_terminal, on_page in _ON_THE_PAGE.items():
        text = text.replace(in_terminal, on_page)
    return re.sub(r"(?<![\w'\"-])--([a-z][a-z-]*)", label, text)


def describe_form(preferences: Preferences) -> list[dict[str, Any]]:
    """It looks into folders, so keep it off the event loop. No secret is in it."""
    schemas = {
        name: each for group in GROUPS for name, each in group.model_json_schema()["properties"].items()
    }
    sections = {name: title for title, labels in _SECTIONS.items() for name in labels}
    sections |= {name: _FOR_RESEARCHERS for name in schemas if name not in _LABELS and OPTIONS[name].has_flag}
    choices, in_force = _choices_on_disk(preferences), preferences.in_force

    def describe(option: Option) -> dict[str, Any]:
        text, _ = in_force.find(option) or ("", "")
        return {
            "name": option.name,
            "section": sections[option.name],
            "label": label_of(option.name),
            "about": _HINTS.get(option.name, in_page_words(option.about)),
            "is_switch": option.is_switch,
            "choices": choices.get(option.name) or _choices_in(schemas[option.name]),
            "value": getattr(preferences.load(_group_of(option)), option.field) if option.is_switch else text,
            "default": option.default_text,
            "fixed_by": preferences.fixed_by(option.name),
            "applies": next((when for when in _WHEN if option.name in _WHEN[when]), "from the next round"),
        }

    return [describe(OPTIONS[name]) for name in sections]


def _group_of(option: Option) -> Any:
    return next(group for group in GROUPS if option.field in group.model_fields)


def _choices_in(schema: dict[str, Any]) -> list[str] | None:
    return next((each["enum"] for each in schema.get("anyOf", [schema]) if "enum" in each), None)


def _choices_on_disk(preferences: Preferences) -> dict[str, list[str]]:
    data = preferences.load(DataSettings)
    agents = [*NAMED_PLAYERS, *(GHOST_PREFIX + name for name in ghost_names())]
    choices = {"agent": agents, "opponent": [HUMAN, *agents, *(f"rulebot-{level}" for level in range(1, 6))]}
    with suppress(UserError):  # a folder that has gone is reported when a show starts
        characters = list(characters_of(FightSettings(**dict(data)).plan(in_show=True)))
        choices |= {"character": characters, "opponent_character": characters}
        if data.game_dir:
            choices["opponent"] += [JAR_PREFIX + name for name in inspect_game(data.game_dir).java_ais]
    return choices
