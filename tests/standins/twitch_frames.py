"""What the stand-in for Twitch puts on the wire."""

import json
import uuid
import zlib

NOW = "2026-01-01T00:00:00.000000000Z"


def user_id(login):
    return str(zlib.crc32(login.encode()))


def user(role, login, name=None):
    known = login is not None
    return {
        f"{role}_user_id": user_id(login) if known else None,
        f"{role}_user_login": login,
        f"{role}_user_name": name or login,
    }


def helix_user(login):
    blank = ("type", "broadcaster_type", "description", "profile_image_url", "offline_image_url")
    names = {"id": user_id(login), "login": login, "display_name": login}
    return {**names, **dict.fromkeys(blank, ""), "created_at": NOW}


def frame(kind, payload, **metadata):
    metadata |= {"message_id": str(uuid.uuid4()), "message_type": kind, "message_timestamp": NOW}
    return json.dumps({"metadata": metadata, "payload": payload})


def session_frame(kind, session_id, reconnect_url=None):
    session = {"id": session_id, "status": "connected", "connected_at": NOW, "reconnect_url": reconnect_url}
    return frame(kind, {"session": {**session, "keepalive_timeout_seconds": 10}})


def subscription(kind, status="enabled"):
    transport = {"method": "websocket", "session_id": "any"}
    fixed = {"version": "1", "cost": 0, "condition": {}, "transport": transport, "created_at": NOW}
    return {"id": kind, "type": kind, "status": status, **fixed}


def notification(kind, event):
    payload = {"subscription": subscription(kind), "event": event}
    return frame("notification", payload, subscription_type=kind, subscription_version="1")


def as_tags(tags):
    return ";".join(f"{key}={value}".replace(" ", r"\s") for key, value in tags.items())


def notice(channel, login, kind, text, amount):
    """As an IRC line and as an EventSub event. `kind` is IRC's `msg-id`, and no `login` is anonymous."""
    message_id, shown = str(uuid.uuid4()), login or "ananonymousgifter"
    tags = {
        "display-name": shown,
        "id": message_id,
        "login": shown,
        "msg-id": kind,
        "user-id": user_id(shown),
    }
    tags |= dict.fromkeys(("msg-param-viewerCount", "msg-param-mass-gift-count"), amount)
    tags |= {"msg-param-origin-id": "77"} if "gift" in kind else {}
    notice_type = {"subgift": "sub_gift", "submysterygift": "community_sub_gift"}.get(kind, kind)
    event = {
        **user("chatter", login),
        "chatter_is_anonymous": login is None,
        "badges": [],
        "message_id": message_id,
        "message": {"text": text, "fragments": []},
        "notice_type": notice_type,
        notice_type: {"viewer_count": amount, "total": amount, "id": "77", "community_gift_id": "77"},
    }
    return f"@{as_tags(tags)} :tmi.twitch.tv USERNOTICE #{channel}{text and ' :'}{text}", event


def chat_message(
    channel, login, text, message_id, *, name=None, moderator=False, typed_in=None, bits=0, reply_to=None
):
    """The same message as an IRC line and as an EventSub event."""
    badges = ["broadcaster"] if login == channel else ["moderator"] if moderator else []
    tags = {
        "badges": ",".join(f"{badge}/1" for badge in badges),
        "display-name": name or login,
        "id": message_id,
        "mod": int(moderator),
        "room-id": user_id(channel),
        "user-id": user_id(login),
    }
    if typed_in:
        tags["source-room-id"] = user_id(typed_in)
    tags |= {"bits": bits} if bits else {}
    tags |= {"reply-parent-display-name": reply_to} if reply_to else {}
    nulls = ("cheer", "reply", "channel_points_custom_reward_id", "channel_points_animation_id")
    event = {
        **user("broadcaster", channel),
        **user("chatter", login, name),
        **user("source_broadcaster", typed_in),
        **dict.fromkeys(nulls),
        "message_id": message_id,
        "message": {"text": text, "fragments": [{"type": "text", "text": text}]},
        "message_type": "text",
        "color": "",
        "badges": [{"set_id": badge, "id": "1", "info": ""} for badge in badges],
    }
    if bits:
        event["cheer"] = {"bits": bits}
    if reply_to:
        ids = dict.fromkeys(("parent_message_id", "parent_message_body", "thread_message_id"), "earlier")
        event["reply"] = ids | user("parent", "other", reply_to) | user("thread", "other", reply_to)
    return f"@{as_tags(tags)} :{login}!{login}@{login}.tmi.twitch.tv PRIVMSG #{channel} :{text}", event
