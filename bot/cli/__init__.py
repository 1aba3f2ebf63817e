"""The command line. A command is a function whose docstring is its help, listed in COMMANDS."""

import io
import signal
import sys

import typer

from agents.errors import FightError, PlanError
from bot.cli.fights import check_trace, match
from bot.cli.rates import rates
from bot.cli.report import report
from bot.cli.shows import demo, live, replay
from bot.cli.wiring import Command, with_flags
from bot.errors import SettingsError, ShowError
from overlays.errors import OverlayError

__all__ = ["main"]

COMMANDS: dict[str, list[Command]] = {
    "Shows": [demo, live, replay],
    "Before and after a broadcast": [report, rates],
    "Experiments": [match, check_trace],
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # an emoji must not crash a cp1252 terminal
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        build_app()(prog_name="crowdfight")
    except (ShowError, FightError, OverlayError) as error:
        print(f"crowdfight: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, SettingsError | PlanError) else 1)


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Let a Twitch audience steer a fight with !cheer and !jeer. Start with: crowdfight demo",
        epilog="Every option can also be set as CROWDFIGHT_<OPTION>, in the environment or in a .env file.",
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,  # they print local variables, which may hold a token
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    every_command = [command for commands in COMMANDS.values() for command in commands]
    for title, commands in COMMANDS.items():
        for command in commands:
            app.command(rich_help_panel=title)(with_flags(command, every_command))
    return app
