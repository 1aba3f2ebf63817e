"""Every stored file names its format and version, as in `crowdfight-journal/1`."""

import re

from common.errors import UserError


class NewerFormatError(UserError):
    """A later release wrote the file, which must therefore be left alone."""


def is_format(found: object, ours: str, file: object) -> bool:
    """Whether what `file` calls its format is ours. A later version of ours is refused."""
    name, _, version = ours.partition("/")
    other = re.fullmatch(rf"{name}/([0-9]{{1,9}})", str(found))
    if other and int(other[1]) > int(version):
        raise NewerFormatError(f"{file} is in a newer format ({found}). Upgrade crowdfight to open it.")
    return found == ours
