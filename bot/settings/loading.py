"""Reading settings: from a flag, else the environment, else `.env`, else the default."""

import logging
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from bot.settings.declaring import PREFIX, Option, Settings
from common.errors import SettingsError
from common.terminal import printable

_log = logging.getLogger(__name__)

_Group = TypeVar("_Group", bound=Settings)

_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}")


class Sources:
    def __init__(
        self, flags: Mapping[str, Any], environment: Mapping[str, str], env_file: Mapping[str, str]
    ) -> None:
        self._flags = flags
        self._variables = {"the environment": environment, ".env": env_file}

    def load(self, group: type[_Group]) -> _Group:
        values = {}
        for option in group.options():
            if found := self._find(option):
                values[option.name] = _checked(option, *found)
        return group(chosen=frozenset(values), **values)

    def warn_of_misspellings(self, known: Iterable[str]) -> None:
        names = {variable.removeprefix(PREFIX) for variable in known}
        for place, variables in self._variables.items():
            for variable in variables:
                prefix, _, name = variable.partition("_")
                is_meant_for_us = get_close_matches(f"{prefix}_", [PREFIX], cutoff=0.75)
                if is_meant_for_us and variable.removeprefix(PREFIX) not in names:
                    guesses = get_close_matches(name, names, n=1)
                    fix = f"Did you mean {PREFIX}{guesses[0]}?" if guesses else "See .env.example."
                    _log.warning(
                        "%s in %s is not a setting, so it is ignored. %s", printable(variable), place, fix
                    )

    def _find(self, option: Option) -> tuple[str, str] | None:
        """The text, and where it was set."""
        if (text := self._flags.get(option.name)) not in (None, False):
            return str(text), option.flag
        for place, variables in self._variables.items():
            if text := variables.get(option.variable):
                return text, f"{option.variable} in {place}"
        return None


def _checked(option: Option, text: str, origin: str) -> Any:
    try:
        return option.parse(text) if option.parse else _validated(option.type, text)
    except ValidationError as error:
        demand = re.sub(r"^Input|, unable to .*", "", error.errors()[0]["msg"])
        reason = f"it{demand}" if demand.startswith(" ") else demand.lower()
    except ValueError as error:
        reason = str(error)
    raise SettingsError(f"{origin} is '{printable(text, 80)}', but {reason}.")


def _validated(kind: Any, text: str) -> Any:
    adapter = TypeAdapter(kind, config=ConfigDict(allow_inf_nan=False))
    try:
        value = adapter.validate_python(text)
    except ValidationError:
        tidy = text.strip().lower()
        value = adapter.validate_python(tidy.replace(",", ".") if _DECIMAL_COMMA.fullmatch(tidy) else tidy)
    return value.expanduser() if isinstance(value, Path) else value
