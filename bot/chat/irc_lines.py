"""One line of Twitch's IRC as a chat event. Live chat and saved logs both read their lines here."""

from irctokens.line import Line, tokenise

from bot.chat.events import ChatEvent, ChatMessage, Removal

# Twice what IRC allows. Unescaping a tag takes time with the square of its length.
_LONGEST_LINE = 16_384
_MODERATOR_BADGES = frozenset({"broadcaster", "lead_moderator", "moderator"})


def parse_line(text: str) -> Line | None:
    """None for a line that is empty, cut off before its command, or too long to be IRC."""
    if len(text) > _LONGEST_LINE:
        return None
    try:
        return tokenise(text)
    except (IndexError, ValueError):
        return None


def chat_event(line: Line) -> ChatEvent | None:
    """None for all but messages and their removals, and for those when a part is missing."""
    tags = line.tags or {}
    match line.command, line.params:
        case "PRIVMSG", [_, text, *_] if line.source:
            return _message(line.hostmask.nickname.lower(), text, tags)
        case "CLEARMSG", _ if message_id := tags.get("target-msg-id"):
            return Removal(message_id=message_id)
        case "CLEARCHAT", [_, *target]:
            return Removal(viewer=tags.get("target-user-id") or "".join(target).lower())
    return None


def has_moderator_badge(badges: str) -> bool:
    """`badges` as in the IRC tag: `moderator/1,subscriber/12`."""
    return any(badge.partition("/")[0] in _MODERATOR_BADGES for badge in badges.split(","))


def _message(login: str, text: str, tags: dict[str, str]) -> ChatMessage:
    source_room = tags.get("source-room-id")
    return ChatMessage(
        viewer=tags.get("user-id") or login,
        name=tags.get("display-name", "").strip() or login,
        text=text,
        login=login,
        message_id=tags.get("id", ""),
        moderator=tags.get("mod") == "1" or has_moderator_badge(tags.get("badges", "")),
        shared=bool(source_room) and source_room != tags.get("room-id"),
    )
