"""What only a show needs."""

import math
import re
from pathlib import Path
from typing import Annotated

from annotated_types import Interval, Len

from bot.settings.accounts import ObsSettings
from bot.settings.crowd import CrowdSettings
from bot.settings.declaring import Settings, setting
from bot.settings.fight import FightSettings
from bot.settings.general import JsonSettings, RecordSettings

Name = Annotated[str, Len(1, 25)]


def _speed(text: str) -> float:
    if text.strip().lower() == "max":
        return math.inf
    try:
        if 0.01 <= (speed := float(text.lower().replace(",", ".").removesuffix("x"))) <= 1000:
            return speed
    except ValueError:
        pass
    raise ValueError("it should be max, or a number from 0.01 to 1000")


def _seconds(text: str) -> float:
    if not re.fullmatch(r"(\d{1,6}:){0,2}\d{1,9}([.,]\d+)?", text.strip()):
        raise ValueError("it should be a time into the log, such as 90, 1:30 or 1:02:30")
    parts = text.replace(",", ".").split(":")
    return float(sum(float(part) * 60**place for place, part in enumerate(reversed(parts))))


class StageSettings(Settings, title="Show"):
    agent_name: Name = setting(default="Nova", metavar="NAME", about="The agent, as viewers see it.")
    opponent_name: Name | None = setting(
        default=None, metavar="NAME", about="By default Rook, or Streamer when a person plays."
    )
    break_seconds: Annotated[float, Interval(ge=0, le=3600)] = setting(
        default=8.0, metavar="S", about="The pause between rounds."
    )
    words: Path | None = setting(default=None, metavar="FILE", about="Replaces the words that viewers read.")


class PortSettings(Settings, title="Pages"):
    port: Annotated[int, Interval(ge=0, le=65535)] = setting(
        default=8765, metavar="N", about="The pages' port. 0 takes any free one."
    )


class AddressSettings(PortSettings, title="Pages"):
    host: str = setting(
        default="127.0.0.1",
        metavar="ADDRESS",
        about="0.0.0.0 lets other computers watch a show, but not command it, or answer a survey.",
    )


class PageSettings(AddressSettings, title="Pages"):
    no_pages: bool = setting(default=False, about="Serve no pages.")


class BrowserSettings(Settings, title="Pages"):
    no_browser: bool = setting(default=False, about="Do not open the page in a browser.")


class ReplaySettings(Settings, title="Replay"):
    speed: float = setting(
        default=1.0,
        metavar="N|max",
        parse=_speed,
        about="Times real time. max serves no pages and drives no OBS.",
    )
    from_: float = setting(
        default=0.0, metavar="TIME", parse=_seconds, about="Start there, as in 90 or 1:02:30."
    )
    to: float | None = setting(
        default=None, metavar="TIME", parse=_seconds, about="Stop there, not at the end."
    )


class ShowSettings(
    CrowdSettings, FightSettings, StageSettings, PageSettings, ObsSettings, RecordSettings, JsonSettings
):
    """What demo, live and replay have in common."""
