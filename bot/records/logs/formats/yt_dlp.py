"""yt-dlp's `.live_chat.json`, saved during a YouTube stream or after it. A line is a list of actions."""

from typing import Any

from bot.crowd.messages import Removal
from bot.records.logs.rows import Format, Row, message
from common.loose_json import as_dict, as_dicts, as_text
from common.platforms import YOUTUBE

_MESSAGES = ("liveChatTextMessageRenderer", "liveChatPaidMessageRenderer")
_DELETIONS = ("removeChatItemAction", "markChatItemAsDeletedAction")
_BANS = ("removeChatItemByAuthorAction", "markChatItemsByAuthorAsDeletedAction")


def _actions(item: object) -> list[Any]:
    actions: list[Any] = as_dicts(as_dict(as_dict(item).get("replayChatItemAction")).get("actions"))
    return actions or [item]


def _parse_action(item: object) -> Row | None:
    """Only messages are timed truly: a notice may carry the day of the download."""
    action = as_dict(item)
    if said := _either(as_dict(as_dict(action.get("addChatItemAction")).get("item")), _MESSAGES):
        return _message(said)
    if message_id := as_text(_either(action, _DELETIONS).get("targetItemId")):
        return Row(None, Removal(message_id=message_id))
    if viewer := as_text(_either(action, _BANS).get("externalChannelId")):
        return Row(None, Removal(viewer=viewer.lower()))
    return Row(None) if any(key.endswith(("Action", "Command")) for key in action) else None


def _message(said: dict[str, Any]) -> Row:
    text = "".join(map(_text_of, as_dicts(as_dict(said.get("message")).get("runs"))))
    name = as_text(as_dict(said.get("authorName")).get("simpleText")).removeprefix("@")
    badges = (as_dict(each.get("liveChatAuthorBadgeRenderer")) for each in as_dicts(said.get("authorBadges")))
    event = message(
        text,
        name=name,
        user_id=as_text(said.get("authorExternalChannelId")),
        message_id=as_text(said.get("id")),
        moderator=any(as_dict(each.get("icon")).get("iconType") in ("OWNER", "MODERATOR") for each in badges),
    )
    return Row(as_text(said.get("timestampUsec")), event if text else None)  # a paid message may have none


def _text_of(run: dict[str, Any]) -> str:
    emoji = as_dict(run.get("emoji"))
    if emoji.get("isCustomEmoji") and isinstance(shortcuts := emoji.get("shortcuts"), list) and shortcuts:
        return as_text(shortcuts[0])
    return as_text(run.get("text")) or as_text(emoji.get("emojiId"))


def _either(record: dict[str, Any], keys: tuple[str, str]) -> dict[str, Any]:
    return as_dict(record.get(keys[0]) or record.get(keys[1]))


RECORDS = Format[object]("yt-dlp", _parse_action, source=YOUTUBE, unpack=_actions)
