"""Where OBS listens."""

from dataclasses import dataclass

from yarl import URL

from common.addresses import host_and_port
from common.errors import Fix, SettingsError


@dataclass(frozen=True)
class ObsAddress:
    host: str = "127.0.0.1"
    port: int = 4455

    @classmethod
    def parse(cls, text: str) -> "ObsAddress":
        """`HOST:PORT`, or either alone. The refusal does not quote the text, which may hold a password."""
        text = text.strip().removeprefix("ws://").removesuffix("/")
        is_port = text.removeprefix(":").isdigit()
        try:
            host, port = host_and_port(f"{cls.host}:{text.removeprefix(':')}" if is_port else text)
        except ValueError:
            raise SettingsError(
                "OBS's address must be HOST:PORT. On this computer it is usually 127.0.0.1:4455.",
                Fix("Correct --obs or CROWDFIGHT_OBS.", page=""),
            ) from None
        return cls(host, port or cls.port)

    def __str__(self) -> str:
        return URL.build(host=self.host, port=self.port).raw_authority
