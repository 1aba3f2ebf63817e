"""Runs a function as a command: its groups of settings become flags, and its other parameters arguments."""

import argparse
import glob
import inspect
import os
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, get_args

from bot.settings.base import Option, Settings
from bot.settings.output import GeneralSettings
from common.errors import SettingsError

Command = Callable[..., None]

_NEGATIVE_NUMBER = re.compile(r"-\.?\d")


class Argument(NamedTuple):
    """Annotates a positional parameter, which is a str, a Path or a list of Paths."""

    metavar: str
    help: str


def name_of(command: Command) -> str:
    return command.__name__.replace("_", "-")


def options_of(commands: Iterable[Command]) -> list[Option]:
    groups = [group for command in commands for group in groups_of(command).values()]
    groups.append(GeneralSettings)
    return list(dict.fromkeys(option for group in groups for option in group.options()))


def run_command(command: Command, words: list[str], every_command: Iterable[Command]) -> None:
    given = _parse(command, words)

    # Imported late, like everything that --help can do without.
    from bot.cli.console import start_logging
    from bot.settings.loading import GivenSettings, read_env_file

    sources = GivenSettings(given, os.environ, read_env_file(Path.cwd()))
    general = sources.load(GeneralSettings)
    start_logging(verbose=general.verbose)
    sources.warn_of_misspellings(option.variable for option in options_of(every_command))
    if general.home:
        os.environ["CROWDFIGHT_HOME"] = str(general.home)
    arguments = {each.name: _with_wildcards_expanded(given[each.name]) for each in _arguments_of(command)}
    if "given" in inspect.signature(command).parameters:  # for one that has settings of its own beneath these
        arguments["given"] = sources
    command(**arguments, **{name: sources.load(group) for name, group in groups_of(command).items()})


def _parse(command: Command, words: list[str]) -> dict[str, Any]:
    """Flags only collect text. `GivenSettings` checks it, so that flags and variables are treated alike."""
    options = [option for option in options_of([command]) if option.has_flag]
    parser = _build_parser(command, options)
    given, strays = parser.parse_known_intermixed_args(_with_negatives_joined(words))
    if strays:
        flags = [option.flag for option in options]
        guess = "".join(
            f" Did you mean {flag}?" for flag in get_close_matches(strays[0].split("=")[0], flags, n=1)
        )
        parser.error(f"{strays[0].split('=')[0]} is not expected here.{guess}")
    return vars(given)


def _build_parser(command: Command, options: list[Option]) -> argparse.ArgumentParser:
    arguments = _arguments_of(command)
    markers = [get_args(each.annotation)[1] for each in arguments]
    parser = _Parser(
        prog=f"crowdfight {name_of(command)}",
        usage=" ".join(["%(prog)s", *(marker.metavar for marker in markers), "[options]"]),
        description=inspect.getdoc(command),
        epilog="Each option can also be set as CROWDFIGHT_<OPTION>, in the environment or .env.",
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, max_help_position=30),
        allow_abbrev=False,
    )
    for each, marker in zip(arguments, markers, strict=True):
        kind = get_args(each.annotation)[0]
        is_optional = each.default is not each.empty or type(None) in get_args(kind)
        is_list = list[Path] in (kind, *get_args(kind))
        count = ("*" if is_optional else "+") if is_list else "?" if is_optional else None
        convert = str if kind in (str, str | None) else Path
        parser.add_argument(each.name, metavar=marker.metavar, help=marker.help, nargs=count, type=convert)
    sections = {title: parser.add_argument_group(title) for title in dict.fromkeys(o.title for o in options)}
    for option in options:
        about = f"{option.about} Default: {option.default_text}." if option.default_text else option.about
        shape: dict[str, Any] = {"action": "store_true"} if option.is_switch else {"metavar": option.metavar}
        sections[option.title].add_argument(
            option.flag, dest=option.field, help=about.replace("%", "%%"), **shape
        )
    return parser


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SettingsError(f"{message}{'' if message[-1] in '.?' else '.'} See `{self.prog} --help`.")


def groups_of(command: Command) -> dict[str, type[Settings]]:
    hints = {name: each.annotation for name, each in inspect.signature(command).parameters.items()}
    return {
        name: hint for name, hint in hints.items() if isinstance(hint, type) and issubclass(hint, Settings)
    }


def _arguments_of(command: Command) -> list[inspect.Parameter]:
    return [each for each in inspect.signature(command).parameters.values() if get_args(each.annotation)]


def _with_negatives_joined(words: list[str]) -> list[str]:
    """argparse would take the value in `--f -1:1` for a flag."""
    joined: list[str] = []
    for word in words:
        if _NEGATIVE_NUMBER.match(word) and joined and re.fullmatch(r"--[\w-]+", joined[-1]):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _with_wildcards_expanded(value: Any) -> Any:
    """Windows' shells leave wildcards to the program."""
    if not isinstance(value, list):
        return value
    matches = [[] if path.exists() else sorted(glob.glob(str(path))) for path in value]  # noqa: PTH207
    return [Path(each) for path, found in zip(value, matches, strict=True) for each in found or [path]]
