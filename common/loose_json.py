"""Other people's JSON, in which any value may be missing or of another type."""

from typing import Any


def as_text(value: object) -> str:
    """A JSON value that should be text, but may be a number, null or anything else."""
    if isinstance(value, str):
        return value
    return str(value) if isinstance(value, int | float) else ""


def as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_dicts(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
