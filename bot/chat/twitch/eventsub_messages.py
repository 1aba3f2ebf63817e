"""EventSub's messages and notices as chat messages."""

from typing import Any

import twitchio

from bot.chat.irc_lines import has_moderator_badge
from bot.crowd.messages import ChatMessage, Support, with_reply_joined
from common.loose_json import as_dict


def chat_message(event: twitchio.ChatMessage) -> ChatMessage:
    chatter, source = event.chatter, event.source_broadcaster
    login = chatter.name or ""
    return ChatMessage(
        viewer=chatter.id,
        name=chatter.display_name or login,
        text=with_reply_joined(event.text, (event.reply and event.reply.parent_user.display_name) or ""),
        login=login,
        message_id=event.id,
        moderator=chatter.moderator or chatter.id == event.broadcaster.id,
        shared=source is not None and source.id != event.broadcaster.id,
        support=Support("bits", event.cheer.bits) if event.cheer else None,
    )


def notice_message(event: dict[str, Any]) -> ChatMessage | None:
    """From the event as it was sent, because twitchio's model fails if any of two dozen keys is missing."""
    if not (support := _support(event)):
        return None
    return ChatMessage(
        viewer=event.get("chatter_user_id") or "",
        name="" if event.get("chatter_is_anonymous") else event["chatter_user_name"],
        text=event["message"]["text"] or "",
        login=event.get("chatter_user_login") or "",
        message_id=event["message_id"],
        moderator=has_moderator_badge(",".join(badge["set_id"] for badge in event.get("badges") or ())),
        support=support,
    )


def _support(event: dict[str, Any]) -> Support | None:
    match event["notice_type"]:
        case "raid":
            return Support("raid", int(event["raid"]["viewer_count"]))
        case "sub" | "resub":
            return Support("subscription")
        case "sub_gift":
            return Support("gift", gift_id=as_dict(event.get("sub_gift")).get("community_gift_id") or "")
        case "community_sub_gift":
            gift = event["community_sub_gift"]
            return Support("gift", int(gift["total"]), is_total=True, gift_id=gift.get("id") or "")
    return None
