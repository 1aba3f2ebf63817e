"""Turns a function that takes groups of settings into a command with their flags."""

import inspect
import os
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer

from bot.settings.declaring import Option, Settings
from bot.settings.general import GeneralSettings

Command = Callable[..., None]


def groups_of(command: Command) -> dict[str, type[Settings]]:
    """By the name of the command's parameter."""
    hints = {name: parameter.annotation for name, parameter in inspect.signature(command).parameters.items()}
    return {
        name: hint for name, hint in hints.items() if isinstance(hint, type) and issubclass(hint, Settings)
    }


def options_of(commands: Iterable[Command]) -> list[Option]:
    groups = [group for command in commands for group in groups_of(command).values()]
    groups.append(GeneralSettings)
    return list(dict.fromkeys(option for group in groups for option in group.options()))


def with_flags(command: Command, every_command: Iterable[Command]) -> Command:
    groups = groups_of(command)
    arguments = [each for each in inspect.signature(command).parameters.values() if each.name not in groups]

    @wraps(command)
    def run(**given: Any) -> None:
        # Imported late, like everything that --help can do without.
        from bot.cli.console import start_logging
        from bot.settings.env_file import read_env_file
        from bot.settings.loading import Sources

        sources = Sources(given, os.environ, read_env_file(Path.cwd()))
        general = sources.load(GeneralSettings)
        start_logging(verbose=general.verbose)
        sources.warn_of_misspellings(option.variable for option in options_of(every_command))
        if general.home:
            os.environ["CROWDFIGHT_HOME"] = str(general.home)
        settings = {name: sources.load(group) for name, group in groups.items()}
        command(**{argument.name: given[argument.name] for argument in arguments}, **settings)

    flags = [_flag(option) for option in options_of([command]) if option.has_flag]
    vars(run)["__signature__"] = inspect.Signature([*arguments, *flags])
    run.__annotations__ = {each.name: each.annotation for each in (*arguments, *flags)}
    return run


def _flag(option: Option) -> inspect.Parameter:
    """It only collects text. Checking is left to `Sources`, which treats flags and variables alike."""
    about = f"{option.about} Default: {option.default_text}." if option.default_text else option.about
    details = typer.Option(
        option.flag, help=about, metavar=option.metavar, rich_help_panel=option.title, show_default=False
    )
    kind, default = (bool, False) if option.type is bool else (str | None, None)
    keyword = inspect.Parameter.KEYWORD_ONLY
    return inspect.Parameter(option.name, keyword, default=default, annotation=Annotated[kind, details])
