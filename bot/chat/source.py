"""What a chat must offer, for a show to read it."""

from collections.abc import Callable
from typing import Protocol

from bot.crowd.messages import ChatEvent
from common.model import Health

Deliver = Callable[[ChatEvent], None]


class ChatSource(Protocol):
    """Events carry no time: the show stamps them on arrival, and a log reader pairs them with the log's."""

    name: str  # short and in lower case. It keeps its viewers apart from those of other sources
    is_needed: bool  # the show clears it while it is off air, for a source whose reading has a price

    @property
    def health(self) -> Health: ...

    @property
    def dropped(self) -> int:
        """How many messages came faster than they could be counted."""

    async def run(self, deliver: Deliver) -> None:
        """Deliver events until cancelled, reconnecting as needed. Raises UserError if that is hopeless."""

    def say(self, text: str) -> None:
        """Write in the chat if the source can and may. Never blocks."""
