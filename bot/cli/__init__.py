"""The command line. A command is a function whose docstring is its help, listed in COMMANDS."""

import errno
import io
import sys
from contextlib import suppress
from difflib import get_close_matches

import truststore

from bot.cli.app import app
from bot.cli.fights import check_trace, match
from bot.cli.lab import fingerprint, ghost, study, survey
from bot.cli.parser import Command, name_of, run_command
from bot.cli.reports import rates, report
from bot.cli.setup import doctor, login, logout, obs_setup
from bot.cli.shows import demo, live, replay
from bot.cli.standings import standings
from common.errors import SettingsError, UserError
from common.signals import discard_output, treat_every_stop_as_ctrl_c

__all__ = ["main"]

_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)

COMMANDS: dict[str, list[Command]] = {
    "Shows": [app, demo, live, replay],
    "Before and after a broadcast": [doctor, obs_setup, login, logout, standings, report, rates],
    "Experiments": [match, check_trace, study, fingerprint, ghost, survey],
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an emoji must not crash a cp1252 terminal
    treat_every_stop_as_ctrl_c()
    # A Mac's Python has no certificates of its own. This must come before aiohttp is imported.
    truststore.inject_into_ssl()
    try:
        status = run(sys.argv[1:])
        print(end="", flush=True)  # not sys.stdout.flush(), since there may be no standard output
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # as in `crowdfight rates LOG | head`
        discard_output(sys.stdout.fileno())
        status = 0
    except OSError as error:
        # Files of our own are reported where they are written, which leaves the standard output.
        if error.filename or error.errno not in _WRITE_ERRORS:
            raise
        discard_output(sys.stdout.fileno())
        status = _report(
            UserError(
                f"The output cannot be written ({error.strerror}). Send it elsewhere, or free some space."
            )
        )
    sys.exit(status)


def run(words: list[str]) -> int:
    """Returns the exit status."""
    try:
        _dispatch(words)
    except UserError as error:
        return _report(error)
    except SystemExit as ending:  # argparse, after printing help
        return int(ending.code or 0)
    return 0


def _report(error: UserError) -> int:
    with suppress(OSError):  # then the status is all that can tell of it
        print(f"crowdfight: {error}", file=sys.stderr)
    return 2 if isinstance(error, SettingsError) else 1


def _dispatch(words: list[str]) -> None:
    commands = {name_of(command): command for group in COMMANDS.values() for command in group}
    match words:
        case [] | ["-h" | "--help" | "help", *_]:
            print(_overview())
        case ["--version"]:
            from importlib.metadata import version

            print(f"crowdfight {version('crowdfight')}")
        case [name, *rest] if name in commands:
            run_command(commands[name], rest, commands.values())
        case [name, *_]:
            guess = "".join(f" Did you mean {each}?" for each in get_close_matches(name, commands, n=1))
            raise SettingsError(f"There is no command {name!r}.{guess} See `crowdfight --help`.")


def _overview() -> str:
    lines = [
        "usage: crowdfight COMMAND [options]",
        "",
        "Let a Twitch audience steer a fight with !cheer and !jeer.",
    ]
    for title, commands in COMMANDS.items():
        lines += ["", f"{title}:"]
        lines += [f"  {name_of(each):<13}{(each.__doc__ or '').splitlines()[0]}" for each in commands]
    return "\n".join(
        [*lines, "", "Example: crowdfight demo", "For a command's options: crowdfight COMMAND --help"]
    )
