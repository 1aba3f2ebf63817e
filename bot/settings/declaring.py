"""Declaring settings. A field `think_ms` is both `--think-ms` and `CROWDFIGHT_THINK_MS`."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, dataclass_transform

PREFIX = "CROWDFIGHT_"


def setting(
    *,
    default: Any,
    about: str,
    metavar: str | None = None,
    parse: Callable[[str], Any] | None = None,
    flag: bool = True,
) -> Any:
    """The field's annotation checks the text, unless `parse` does: it raises ValueError("it should...")."""
    details = {"about": about, "metavar": metavar, "parse": parse, "has_flag": flag}
    return field(default=default, metadata=details)


@dataclass(frozen=True)
class Option:
    """One field of a group, as the command line and the reference see it."""

    title: str  # of its group
    name: str
    type: Any
    default: Any
    about: str
    metavar: str | None
    parse: Callable[[str], Any] | None
    has_flag: bool

    @property
    def flag(self) -> str:
        return "--" + self.name.rstrip("_").replace("_", "-")

    @property
    def variable(self) -> str:
        return PREFIX + self.name.rstrip("_").upper()

    @property
    def default_text(self) -> str:
        """As it would be typed. Empty where `about` has to explain the default."""
        if self.default is None or self.type is bool:
            return ""
        if isinstance(self.default, tuple):
            return ",".join(map(str, self.default))
        return f"{self.default:g}" if isinstance(self.default, float) else str(self.default)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(setting,))
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Settings:
    """A group of settings. Subclasses are frozen dataclasses, and a command asks for one by a parameter."""

    title: ClassVar[str] = ""
    chosen: frozenset[str] = frozenset()  # the fields that the user set

    def __init_subclass__(cls, title: str = "") -> None:
        """A class that only combines other groups needs no title."""
        cls.title = title
        dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)  # a repr could show the password

    @classmethod
    def options(cls) -> list[Option]:
        inherited = [
            option for base in cls.__bases__ if issubclass(base, Settings) for option in base.options()
        ]
        own = [each for each in fields(cls) if each.name in cls.__annotations__ and each.metadata]
        return [
            *inherited,
            *(Option(cls.title, each.name, each.type, each.default, **each.metadata) for each in own),
        ]
