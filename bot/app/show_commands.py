"""What the control page may ask of the show that runs."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.app.choosing import Check, Chooser
from bot.app.snapshots import menus_of
from bot.settings.choices import OPTIONS
from bot.show.commands import PAGE_COMMANDS, parse_command
from bot.show.show import Show
from common.errors import UserError
from overlays.web.api import Access, Commands, needs


def show_commands(chooser: Chooser, check: Check) -> Commands:
    def running() -> Show:
        if not chooser.show:
            raise UserError("No show is running.")
        return chooser.show

    def command(name: str) -> Callable[..., Awaitable[None]]:
        @needs(Access.RUN)
        async def run(**fields: Any) -> None:
            running().apply(parse_command(name, fields, running().time))

        return run

    @needs(Access.RUN)
    async def choose(changes: dict[str, str]) -> None:
        """With no key, only what the page's menus offer can be chosen, and so no path and no program."""
        menus = menus_of(running())
        for name, text in changes.items():
            if name not in OPTIONS or not OPTIONS[name].is_live:
                raise UserError("That setting can be changed only under Settings.")
            if text not in menus.get(name, [text]):
                raise UserError(f"Choose one of {', '.join(menus[name])}.")
        await chooser.change(changes, check)

    return {"choose": choose, **{name: command(name) for name in PAGE_COMMANDS}}
