"""What the page may ask of the app. Each public method is a command, and returns its answer."""

import asyncio
import inspect
import re
from collections.abc import AsyncIterable
from typing import Any

from pydantic import ValidationError, validate_call

from agents.plan import GHOST_PREFIX
from bot.app.chats import youtube_chat
from bot.app.desktop import library, shows
from bot.app.desktop.desktop import Desktop
from bot.app.desktop.form import IN_SET_UP, describe_form, in_page_words
from bot.app.desktop.obs import add_to_obs, look_for_obs
from bot.app.desktop.processes import in_own_process
from bot.chat.twitch.tokens import TokenFile, checked_client_id
from bot.settings.accounts import LoginSettings, ObsSettings, YouTubeSettings
from bot.settings.desktop import DesktopSettings
from bot.settings.fight import FightSettings
from bot.settings.loading import GivenSettings
from common.errors import UserError
from common.stored_files import user_folder
from overlays.obs.address import ObsAddress


class Commands:
    def __init__(self, desktop: Desktop) -> None:
        self._desktop, self._preferences = desktop, desktop.preferences

    async def __call__(self, name: str, arguments: dict[str, Any], content: AsyncIterable[bytes]) -> Any:
        command = None if name.startswith("_") else getattr(self, name, None)
        if not inspect.ismethod(command):
            raise UserError("There is no such command. Reload the page.")
        try:
            if name == "replay":
                return await self.replay(
                    str(arguments.get("name")), content, str(arguments.get("columns", ""))
                )
            return await validate_call(command)(**arguments)
        except ValidationError:
            raise UserError("That command is not understood. Reload the page.") from None
        except UserError as error:
            raise UserError(in_page_words(str(error))) from None

    # What there is to show.

    async def state(self) -> dict[str, Any]:
        desktop, preferences = self._desktop, self._preferences
        own, obs = preferences.load(DesktopSettings), preferences.load(ObsSettings)
        youtube = preferences.load(YouTubeSettings)
        return {
            "channel": own.channel,
            "youtube": youtube.youtube,
            "has_youtube_key": bool(youtube.youtube_key),
            "kind_of_show": own.show,
            "obs": obs.obs,
            "has_obs_password": bool(obs.obs_password),
            "fixed_by": {name: preferences.fixed_by(name) for name in IN_SET_UP},
            "running": desktop.app.snapshot and desktop.app.snapshot.kind,
            "preparing_seconds": desktop.preparing_seconds,
            "notices": [
                in_page_words(text) for text in (*desktop.notices, *desktop.log_notes, desktop.error) if text
            ],
            "chat": [
                {"name": name, "text": text}
                for viewer, text in desktop.preview.messages
                if (name := desktop.app.desk.gate.shown(viewer))
            ],
            "login": await asyncio.to_thread(desktop.login.describe),
            "folder": str(user_folder()),
        }

    async def form(self) -> list[dict[str, Any]]:
        return await asyncio.to_thread(describe_form, self._preferences)

    async def library(self) -> dict[str, Any]:
        return await asyncio.to_thread(
            library.describe_library, self._preferences.load(DesktopSettings).channel
        )

    async def report(self, file: str) -> str:
        return await in_own_process(library.report_of, file)

    async def delete_night(self, file: str) -> None:
        await asyncio.to_thread(library.delete_night, file)

    async def doctor(self) -> list[dict[str, str]]:
        return await in_own_process(_diagnose, self._preferences.in_force)

    # Shows.

    async def go_live(self) -> None:
        await self._desktop.start(await asyncio.to_thread(shows.live, self._preferences.in_force))

    async def rehearse(self) -> None:
        await self._desktop.start(await asyncio.to_thread(shows.rehearsal, self._preferences.in_force))

    async def replay(self, name: str, content: AsyncIterable[bytes], columns: str) -> None:
        await self._desktop.start(*await shows.replay(self._preferences.in_force, name, content, columns))

    async def stop(self) -> None:
        await self._desktop.stop()

    async def quit(self) -> None:
        await self._desktop.stop()
        self._desktop.quitting.set()

    # Settings.

    async def save(self, changes: dict[str, str]) -> bool:
        """Whether a replay runs, which keeps the settings that it began with."""
        await self._desktop.save(changes)
        return self._desktop.app.snapshot is not None and self._desktop.app.snapshot.kind == "replay"

    async def try_channel(self, channel: str) -> None:
        """Only a channel whose chat is heard is saved."""
        name = await self._desktop.preview.join(channel)
        if name != self._preferences.load(DesktopSettings).channel:
            await self._desktop.save({"channel": name})

    async def try_youtube(self, video: str, key: str) -> str:
        """With no key, the saved one is tried. They are saved only if YouTube accepts them."""
        changes = self._preferences.open_to_change({"youtube": video, "youtube_key": key})
        _, settings = self._preferences.changed(changes)
        found = await youtube_chat(settings.load(YouTubeSettings)).check()
        await self._desktop.save(changes)
        return found

    async def look_for_obs(self) -> str:
        return await asyncio.to_thread(look_for_obs, self._preferences.load(ObsSettings))

    async def add_to_obs(self, address: str, password: str) -> str:
        """With no password, the saved one is tried."""
        typed = {"obs": str(ObsAddress.parse(address) if address else ObsAddress()), "obs_password": password}
        changes = self._preferences.open_to_change(typed)
        _, settings = self._preferences.changed(changes)
        fight = settings.load(FightSettings)
        has_arena = not (fight.game_dir or fight.connect)
        done = await asyncio.to_thread(
            add_to_obs, settings.load(ObsSettings), self._desktop.app.url, arena=has_arena
        )
        await self._desktop.save(changes)
        return done

    async def log_in(self, client_id: str) -> None:
        given = client_id or self._preferences.load(LoginSettings).client_id
        await self._desktop.login.log_in(checked_client_id(given))

    async def log_out(self) -> None:
        self._desktop.login.close()
        await asyncio.to_thread(TokenFile().forget)

    async def delete_ghost(self, name: str) -> None:
        settings = " ".join(self._preferences.file.values.values())
        if re.search(rf"{GHOST_PREFIX}{re.escape(name)}(?![\w-])", settings, re.IGNORECASE):
            raise UserError("That ghost is chosen under Settings. Choose somebody else there first.")
        await asyncio.to_thread(library.delete_ghost, name)


def _diagnose(settings: GivenSettings) -> list[dict[str, str]]:
    from bot.app.doctor import Doctor

    doctor = Doctor.of_app(settings)
    return [
        {"part": each.part, "verdict": each.verdict, "text": in_page_words(each.safe_text)}
        for each in doctor.diagnoses()
    ]
