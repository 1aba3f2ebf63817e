"""Where OBS listens."""

import re
from dataclasses import dataclass

from common.errors import SettingsError

_DEFAULT_PORT = 4455
_ADDRESS = re.compile(
    r"(?:ws://)?(?P<host>(?:[\w-]{1,63}\.)*[\w-]{1,63}|\[[0-9a-fA-F:]+\])?(?::(?P<port>\d{1,5}))?/?", re.ASCII
)


@dataclass(frozen=True)
class ObsAddress:
    host: str = "127.0.0.1"
    port: int = _DEFAULT_PORT

    @classmethod
    def parse(cls, text: str) -> "ObsAddress":
        """`HOST:PORT`, or either alone. The refusal does not quote the text, which may hold a password."""
        text = text.strip()
        found = _ADDRESS.fullmatch(f":{text}" if text.isdigit() else text)
        if not text or not found or not 0 < (port := int(found["port"] or _DEFAULT_PORT)) < 65536:
            raise SettingsError(
                "--obs or CROWDFIGHT_OBS is wrong. OBS's address must be HOST:PORT. "
                "On this computer it is usually 127.0.0.1:4455."
            )
        return cls((found["host"] or cls.host).strip("[]"), port)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
