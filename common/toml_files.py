"""The TOML files that people write by hand, read into a model that checks them."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from common.errors import UserError
from common.stored_files import is_format
from common.terminal import printable
from common.textfiles import read_text

_Model = TypeVar("_Model", bound=BaseModel)

_MAX_BYTES = 100_000


def read_toml(
    path: Path, model: type[_Model], *, file_format: str, example: Path, defaults: Mapping[str, object] = {}
) -> _Model:
    """A refusal names the faulty key, and points to the `example`."""
    text = read_text(path, _MAX_BYTES, fix="Mend it or delete it.")
    try:
        given = tomllib.loads(text)
        if not is_format(given.pop("format", None), file_format, path):
            raise UserError(f'{path} should start with the line: format = "{file_format}"')
        return model.model_validate({**defaults, **given})
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not TOML ({error}). Compare it with {example}.") from None
    except ValidationError as error:
        problem = error.errors()[0]
        place = printable(" ".join(str(part) for part in problem["loc"] if part != "[key]"), 80)
        cause = problem["msg"].removeprefix("Value error, ")
        raise UserError(f"{path}, {place}: {cause}. Compare it with {example}.") from None
