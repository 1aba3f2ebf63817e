"""Writes .env.example and docs/settings.md from the code: python -m scripts.write_reference"""

import textwrap
from collections import defaultdict
from pathlib import Path

from bot.cli import COMMANDS
from bot.cli.parser import name_of, options_of
from bot.settings.base import Option

PROJECT = Path(__file__).parents[1]

_EVERY_COMMAND = [command for commands in COMMANDS.values() for command in commands]

_ENV_INTRODUCTION = """\
# Copy this file to .env in the folder that you run crowdfight from, and remove the # before what you set.
# A flag beats the environment, which beats this file. Each value shown is the default.
"""
_REFERENCE_INTRODUCTION = """\
# Settings

A setting is taken from its flag, else from the environment, else from `.env` in the current folder, else it
has its default. `--think-ms` is `CROWDFIGHT_THINK_MS` in the environment and in `.env`, and so on for every
flag. A switch is set there with `true`. [.env.example](../.env.example) lists them all.

`.env` may be saved by Notepad in any encoding, also as `.env.txt`. Values are taken as written, backslashes
and `$` included. Put one in quotes if it holds ` #`. A misspelt name gets a suggestion.

Results go to standard output, and progress and logs to standard error. The exit status is 0 for success, 1
for a failure, and 2 for wrong usage or settings. Ctrl-C is the normal end of a show, and ends other commands
with 130.

`crowdfight app` also has the settings that its page saved, beneath all of those. No other command reads them.
"Shows" below are `demo`, `live` and `replay`. `python -m scripts.write_reference` writes this page.
"""


def env_example() -> str:
    lines = [_ENV_INTRODUCTION]
    for title, options in _by_title().items():
        lines.append(f"# --- {title} ---\n")
        for option in options:
            lines += textwrap.wrap(option.about, 108, initial_indent="# ", subsequent_indent="# ")
            lines.append(f"#{option.variable}={'false' if option.is_switch else option.default_text}\n")
    return "\n".join(lines)


def reference() -> str:
    lines = [_REFERENCE_INTRODUCTION]
    for title, options in _by_title().items():
        lines += [f"## {title}\n", "| Setting | Default | Meaning | Commands |", "|---|---|---|---|"]
        lines += [*map(_row, options), ""]
    return "\n".join(lines)


FILES = {".env.example": env_example, "docs/settings.md": reference}


def _by_title() -> dict[str, list[Option]]:
    groups = defaultdict(list)
    for option in options_of(_EVERY_COMMAND):
        groups[option.title].append(option)
    return groups


def _row(option: Option) -> str:
    name = f"{option.flag} {option.metavar or ''}".strip() if option.has_flag else option.variable
    users = [name_of(command) for command in _EVERY_COMMAND if option in options_of([command])]
    commands = (
        "all"
        if len(users) == len(_EVERY_COMMAND)
        else ", ".join(users).replace("demo, live, replay", "shows")
    )
    cells = (f"`{name}`", option.default_text and f"`{option.default_text}`", option.about, commands)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    for name, write in FILES.items():
        (PROJECT / name).write_text(write(), encoding="utf-8", newline="\n")
