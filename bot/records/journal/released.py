"""Older releases had a line for each kind of choice. These are read as the settings that they stood for."""

from collections.abc import Mapping
from typing import Any

from common.model import Tuning

_SOUND = {"effects": "effects_volume", "crowd": "crowd_volume", "music": "music_volume", "muted": "mute"}
_CHARACTERS = {"agent": "character", "opponent": "opponent_character"}


def released_choice(record: Mapping[str, Any], before: dict[str, str]) -> dict[str, str] | None:
    """All of the run's choices after this line, or None if it is no such line."""
    match record["type"]:
        case "choose_format" if record["tournament"]:
            kept = {name: before[name] for name in _SOUND.values() if name in before}
            return kept | {"show": "tournament", "first_to": str(record["first_to"])}
        case "choose_format":
            return before | {"show": "duel", "first_to": str(record["first_to"])}
        case "choose_agent" | "choose_opponent":
            return before | {"show": "duel", record["type"].removeprefix("choose_"): str(record["player"])}
        case "choose_character":
            return before | {_CHARACTERS[record["role"]]: str(record["character"])}
        case "set_sound":
            return before | {name: str(record["sound"][part]) for part, name in _SOUND.items()}
    return None


def released_tuning(started: Tuning, last: Tuning) -> dict[str, str]:
    """They noted a change of the window, the quorum or the gain only as a `retune`."""
    before, after = (
        {
            "window": "round" if each.per_round else f"{each.window:g}",
            "quorum": str(each.quorum),
            "gain": f"{each.gain:g}",
        }
        for each in (started, last)
    )
    return dict(after.items() - before.items())
