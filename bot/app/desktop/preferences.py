"""The app's settings: flags, the environment and `.env`, over what was saved, over the kind of show."""

from collections.abc import Mapping
from typing import TypeVar

from bot.app.desktop.settings_file import SettingsFile
from bot.settings.accounts import AnnounceSettings, LoginSettings, ObsSettings, YouTubeSettings
from bot.settings.base import Settings
from bot.settings.desktop import DesktopSettings, KindOfShow
from bot.settings.loading import GivenSettings
from bot.settings.show import AddressSettings, ShowSettings, WordsSettings
from common.errors import UserError

_Group = TypeVar("_Group", bound=Settings)

GROUPS = (
    DesktopSettings,
    ShowSettings,
    AnnounceSettings,
    YouTubeSettings,
    ObsSettings,
    WordsSettings,
    AddressSettings,
)
OPTIONS = {option.name: option for group in (*GROUPS, LoginSettings) for option in group.options()}

_KINDS: dict[KindOfShow, dict[str, str]] = {
    "duel": {"tournament": "false"},
    "tournament": {"tournament": "true"},
    "yourself": {"tournament": "false", "opponent": "human", "steer": "skill"},
    "brb": {"tournament": "true", "on_air_only": "true"},
}
# Changing one of these would leave the others without sense, so they go back to their defaults.
_RESETS = {
    "show": {name for defaults in _KINDS.values() for name in defaults} | {"entrants", "duel"},
    "game_dir": {"character", "opponent_character"},
}


class Preferences:
    def __init__(self, given: GivenSettings) -> None:
        self._given = given
        self.file = SettingsFile(check=lambda values: [self._over(values).load(group) for group in GROUPS])

    @property
    def in_force(self) -> GivenSettings:
        return self._over(self.file.values)

    def load(self, group: type[_Group]) -> _Group:
        return self.in_force.load(group)

    def fixed_by(self, name: str) -> str | None:
        """Where the setting was given, if that overrules the page."""
        found = self._given.find(OPTIONS[name])
        return found and found[1]

    def open_to_change(self, typed: Mapping[str, str]) -> dict[str, str]:
        """Of a step's fields, those that were filled in and are not overruled."""
        return {name: text for name, text in typed.items() if text and not self.fixed_by(name)}

    def changed(self, changes: Mapping[str, str]) -> tuple[dict[str, str], GivenSettings]:
        """The values to save, and the settings that would then be in force. An empty text is the default."""
        for name in changes:
            if name not in OPTIONS or name.endswith("_url"):  # which would be sent the login or the key
                raise UserError("That is not a setting.")
            if place := self.fixed_by(name):
                raise UserError(
                    f"That is set by {place}, which wins. Remove it there, and start crowdfight again."
                )
        reset = {other for name in changes for other in _RESETS.get(name, ())}
        values = {name: text for name, text in self.file.values.items() if name not in reset} | dict(changes)
        values = {name: text for name, text in values.items() if text}
        settings = self._over(values)
        for group in GROUPS:
            settings.load(group)
        return values, settings

    def _over(self, values: Mapping[str, str]) -> GivenSettings:
        kind = self._given.over(values).load(DesktopSettings).show
        return self._given.over(_KINDS[kind or "duel"] | dict(values))
