"""What every chat source delivers."""

from dataclasses import dataclass
from typing import NamedTuple

from common.model import SupportKind


class Support(NamedTuple):
    """What came with a message: so many raiders, subscriptions or Bits."""

    kind: SupportKind
    amount: int = 1
    is_total: bool = False  # of a gift, whose subscriptions are also reported one by one
    gift_id: str = ""  # shared by that total and its parts, where Twitch gives one


@dataclass(slots=True)  # freezing it would double the time to make one, which a big log does by the million
class ChatMessage:
    viewer: str  # the user id where the source has one, else the lower-case login
    name: str  # as other viewers see it
    text: str
    login: str = ""
    message_id: str = ""
    moderator: bool = False  # or the broadcaster
    shared: bool = False  # typed in a partner's channel during shared chat
    support: Support | None = None  # then there may be no text, and for an anonymous giver no name

    @property
    def other_login(self) -> str:
        """Empty where the name gives it."""
        return "" if self.login == self.name.lower() else self.login


@dataclass(frozen=True, slots=True)
class Removal:
    """A ban or time-out (`viewer`), a deleted message (`message_id`), or a cleared chat (neither)."""

    viewer: str = ""
    message_id: str = ""


def with_reply_joined(text: str, replied_to: str) -> str:
    """A reply starts with @ and a name. That name may hold spaces, and is made one word."""
    return (
        text.replace(f"@{replied_to.strip()}", f"@{''.join(replied_to.split())}", 1) if replied_to else text
    )


ChatEvent = ChatMessage | Removal
