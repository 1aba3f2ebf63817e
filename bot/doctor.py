"""Checks everything that a broadcast needs, each part by itself, and changes nothing in OBS or the game."""

import asyncio
import os
import platform
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from typing import Literal, TypeVar

from agents.games.fightingice.installation import find_java, inspect_game
from agents.games.open_game import check_setup
from agents.players.roster import check_players
from bot.chat.twitch.connection import DroppedError, Timing
from bot.chat.twitch.login import check_login
from bot.chat.twitch.source import TwitchChat
from bot.event_loop import race, run_until_interrupted
from bot.settings.accounts import AnnounceSettings, ObsSettings, TwitchSettings
from bot.settings.base import Settings
from bot.settings.crowd import CrowdSettings
from bot.settings.fight import DataSettings, FightSettings
from bot.settings.loading import GivenSettings, read_env_file
from bot.settings.show import PageSettings, PortSettings, PresentationSettings, WordsSettings
from common.errors import SettingsError, UserError
from common.terminal import printable
from overlays.obs.address import ObsAddress
from overlays.obs.client import Obs
from overlays.obs.scene import SCENE
from overlays.web.guarded_server import LOOPBACK, WebServer

_Group = TypeVar("_Group", bound=Settings)

_OFFLINE_FIX = "Check the internet connection, and that no firewall blocks twitch.tv."


class _NotCheckedError(Exception):
    """The text says why there is nothing to check."""


@dataclass(frozen=True)
class Diagnosis:
    part: str
    verdict: Literal["ok", "skipped", "FAILED"]
    text: str

    def __str__(self) -> str:
        """The home folder often gives away the user's real name."""
        text = re.sub(rf"(?<![\w/\\]){re.escape(str(Path.home()))}(?![\w-])", "~", self.text)
        return f"{self.part:<9}{self.verdict:<8}{printable(text)}"


def heading() -> str:
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    return f"crowdfight {version('crowdfight')}, Python {platform.python_version()}, {system}"


@dataclass(frozen=True, kw_only=True)
class Doctor:
    channel: str | None
    twitch: TwitchSettings
    data: DataSettings
    obs: ObsSettings
    pages: PortSettings
    timing: Timing = field(default_factory=Timing)

    def diagnoses(self) -> Iterator[Diagnosis]:
        checks: dict[str, Callable[[], str]] = {
            "Settings": self._check_settings,
            "Login": self._check_login,
            "Chat": self._check_chat,
            "Java": self._check_java,
            "Game": self._check_game,
            "OBS": self._check_obs,
            "Port": self._check_port,
        }
        for part, check in checks.items():
            try:
                yield Diagnosis(part, "ok", check())
            except _NotCheckedError as reason:
                yield Diagnosis(part, "skipped", str(reason))
            except UserError as error:
                yield Diagnosis(part, "FAILED", str(error))

    def _check_settings(self) -> str:
        checks: list[Callable[[], object]] = [
            lambda: _saved(CrowdSettings).chat_parser(),
            lambda: check_players(_saved(FightSettings).plan(in_show=True), has_keyboard=True),
            lambda: _saved(PresentationSettings),
            lambda: _saved(PageSettings),
            lambda: _saved(WordsSettings),
            lambda: _saved(AnnounceSettings),
        ]
        problems = []
        for check in checks:
            try:
                check()
            except UserError as error:
                problems.append(str(error))
        if problems:
            raise SettingsError(" ".join(problems))
        found = read_env_file(Path.cwd())
        return f"{len(found)} in .env, all usable." if found else "None in a .env file in this folder."

    def _check_login(self) -> str:
        try:
            login = run_until_interrupted(check_login(url=self.twitch.twitch_url, timing=self.timing))
        except DroppedError as error:
            raise UserError(f"{error}. {_OFFLINE_FIX}") from None
        if login is None:
            raise _NotCheckedError("Not logged in. Only --announce needs `crowdfight login`.")
        return f"Logged in as {login.name}."

    def _check_chat(self) -> str:
        if not self.channel:
            raise _NotCheckedError("Name a channel to try its chat: crowdfight doctor CHANNEL")
        chat = TwitchChat(self.channel, url=self.twitch.twitch_url, timing=self.timing)

        async def first_news() -> None:
            while True:
                await asyncio.sleep(self.timing.first_retry / 5)
                if chat.health.state != "starting":
                    return

        run_until_interrupted(race(chat.run(lambda _: None), first_news()))
        if chat.health.state == "lost":
            raise UserError(f"{chat.health.detail}. {_OFFLINE_FIX}")
        return f"Joined the chat of {chat.channel} ({chat.health.detail})."

    def _check_java(self) -> str:
        if not self.data.game_dir:
            raise _NotCheckedError("Only a FightingICE in --game-dir needs Java.")
        try:
            game = inspect_game(self.data.game_dir)
        except SettingsError:
            raise _NotCheckedError("Which Java is needed depends on the game; see the next line.") from None
        java = find_java(game)
        return f"Java {java.version} ({java.arch}) at {java.path}."

    def _check_game(self) -> str:
        try:
            plan = _saved(FightSettings).plan(in_show=True)
        except SettingsError:  # reported under Settings
            plan = FightSettings().plan(in_show=True)
        plan = replace(plan, game_dir=self.data.game_dir, characters=self.data.characters)
        setup = check_setup(plan)
        real_game = f"FightingICE {setup.rules} (not {'contacted' if plan.connect else 'started'})"
        game = "The built-in game" if plan.is_built_in else real_game
        return f"{game}, with {' against '.join(setup.characters)}."

    def _check_obs(self) -> str:
        if not self.obs.obs:
            raise _NotCheckedError("A show drives OBS only with --obs, usually --obs 127.0.0.1:4455.")
        with Obs(ObsAddress.parse(self.obs.obs), self.obs.obs_password.get_secret_value()) as obs:
            has_browser = "browser_source" in obs.call("GetInputKindList")["inputKinds"]
            is_set_up = any(scene["sceneName"] == SCENE for scene in obs.call("GetSceneList")["scenes"])
        sources = "has browser sources" if has_browser else "has no browser source, so it gets a plain meter"
        scene = "is there" if is_set_up else "will be added by `crowdfight obs-setup` or the first show"
        return f"OBS {obs.version} {sources}. The scene {SCENE!r} {scene}."

    def _check_port(self) -> str:
        try:
            host = _saved(PageSettings).host
        except SettingsError:  # reported under Settings
            host = LOOPBACK

        async def try_serving() -> str:
            server = WebServer([], host=host, port=self.pages.port)
            await server.start()
            await server.stop()
            return f"The pages can be served at {server.url}."

        return run_until_interrupted(try_serving())


def _saved(group: type[_Group]) -> _Group:
    """As a show without flags would find it."""
    return GivenSettings({}, os.environ, read_env_file(Path.cwd())).load(group)
