"""One line of Twitch's IRC as a chat event. Live chat and saved logs both read their lines here."""

from irctokens.line import Line, tokenise

from bot.crowd.messages import ChatEvent, ChatMessage, Removal, Support, with_reply_joined

# Twice what IRC allows. Unescaping a tag takes time with the square of its length.
LONGEST_LINE = 16_384
_MODERATOR_BADGES = frozenset({"broadcaster", "lead_moderator", "moderator"})
_ANONYMOUS_GIVERS = frozenset({"ananonymouscheerer", "ananonymousgifter"})


def parse_line(text: str) -> Line | None:
    """None for a line that is empty, cut off before its command, or too long to be IRC."""
    if len(text) > LONGEST_LINE:
        return None
    try:
        return tokenise(text)
    except (IndexError, ValueError):
        return None


def chat_event(line: Line) -> ChatEvent | None:
    """None for all but messages, support and removals, and for those when a part is missing."""
    tags = line.tags or {}
    match line.command, line.params:
        case "PRIVMSG", [_, text, *_] if line.source:
            bits = Support("bits", amount) if (amount := _number(tags.get("bits"))) else None
            return _message(line.hostmask.nickname.lower(), text, tags, bits)
        case "USERNOTICE", [_, *text] if support := _support(tags):
            return _message(tags.get("login", "").lower(), "".join(text), tags, support)
        case "CLEARMSG", _ if message_id := tags.get("target-msg-id"):
            return Removal(message_id=message_id)
        case "CLEARCHAT", [_, *target]:
            return Removal(viewer=tags.get("target-user-id") or "".join(target).lower())
    return None


def has_moderator_badge(badges: str) -> bool:
    """`badges` as in the IRC tag: `moderator/1,subscriber/12`."""
    return any(badge.partition("/")[0] in _MODERATOR_BADGES for badge in badges.split(","))


def _support(tags: dict[str, str]) -> Support | None:
    gift_id = tags.get("msg-param-origin-id", "")
    match tags.get("msg-id", "").removeprefix("anon"):
        case "raid":
            return Support("raid", _number(tags.get("msg-param-viewerCount")))
        case "sub" | "resub":
            return Support("subscription")
        case "subgift":
            return Support("gift", gift_id=gift_id)
        case "submysterygift":
            amount = _number(tags.get("msg-param-mass-gift-count"))
            return Support("gift", amount, is_total=True, gift_id=gift_id)
    return None


def _number(tag: str | None) -> int:
    return int(tag[:9]) if tag and tag.isdecimal() else 0


def _message(login: str, text: str, tags: dict[str, str], support: Support | None) -> ChatMessage:
    source_room = tags.get("source-room-id")
    name = (tags.get("display-name") or tags.get("msg-param-displayName", "")).strip() or login
    return ChatMessage(
        viewer=tags.get("user-id") or login,
        name="" if login in _ANONYMOUS_GIVERS else name,
        text=with_reply_joined(text, tags.get("reply-parent-display-name", "")),
        login=login,
        message_id=tags.get("id", ""),
        moderator=tags.get("mod") == "1" or has_moderator_badge(tags.get("badges", "")),
        shared=bool(source_room) and source_room != tags.get("room-id"),
        support=support,
    )
