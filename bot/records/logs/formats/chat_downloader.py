"""chat-downloader's JSON, JSON Lines, CSV and text, from Twitch or YouTube.

5:07 | (Moderator, Subscriber) Alice: hello
"""

import re

from bot.chat.irc_lines import has_moderator_badge
from bot.crowd.messages import Removal, with_reply_joined
from bot.records.logs.columns import Fields
from bot.records.logs.rows import Format, Row, message, resubscription
from common.loose_json import as_dict, as_dicts, as_text

_STAMPED = re.compile(r"(?P<stamp>-?\d[\d:. -]{2,30}) \| (?P<rest>.*)")
_SAID = re.compile(
    r"(?:\((?P<badges>.{1,300}?)\) )?(?:\*[^*]{1,30}\* )?(?P<name>[^:|]{1,200}):(?: (?P<text>.*)|$)"
)
_MINUTES_AND_SECONDS = re.compile(r"^(-?)(\d\d?:\d\d)$")  # never hours and minutes here
_CHAT = ("", "text_message", "highlighted_message")  # files from 2020 have no type
_NOTICES_WITH_TEXT = ("subscription", "resubscription", "paid_message")  # those that count in a live chat
_BADGE_COLUMNS = [f"authorbadges{place}name" for place in range(3)]


def _parse_line(line: str) -> Row | None:
    if not (stamped := _STAMPED.match(line)):
        return None
    stamp = _MINUTES_AND_SECONDS.sub(r"\g<1>0:\2", stamped["stamp"])
    if notice := resubscription(stamped["rest"]):  # it is written without a sender
        return Row(stamp, notice)
    if not (found := _SAID.match(stamped["rest"])):
        return None
    moderator = has_moderator_badge((found["badges"] or "").lower().replace(" ", ""))
    text = (found["text"] or "").strip()
    return Row(stamp, message(text, name=found["name"], moderator=moderator) if text else None)


def _parse_record(item: object) -> Row | None:
    record = as_dict(item)
    fields = Fields(record)
    kind = fields.first("messagetype").lower()
    if not fields.has("timetext") and not (kind and fields.has("actiontype", "authorname")):
        return None
    if kind not in _CHAT and not (kind in _NOTICES_WITH_TEXT and fields.first("message")):
        # YouTube's opening notice has a date and no offset, which would make every message's time look wrong.
        return Row(fields.stamp(), removal) if (removal := _removal(fields)) else Row(None)
    badges = [as_text(badge.get("name")) for badge in as_dicts(as_dict(record.get("author")).get("badges"))]
    parent = Fields(as_dict(record.get("in_reply_to"))).first("authordisplayname")
    return Row(
        fields.stamp(),
        message(
            with_reply_joined(fields.first("message"), parent or fields.first("inreplytoauthordisplayname")),
            name=fields.first("authordisplayname", "authorname", "author"),
            login=fields.first("authorname"),
            user_id=fields.first("authorid"),
            message_id=fields.first("messageid"),
            moderator=has_moderator_badge(",".join([*badges, *map(fields.first, _BADGE_COLUMNS)])),
        ),
        fields.first("videoid"),
    )


def _removal(fields: Fields) -> Removal | None:
    if message_id := fields.first("targetmessageid"):
        return Removal(message_id=message_id)
    if fields.first("messagetype") == "ban_user":
        viewer = fields.first("authortargetid", "authorid", "banneduser").lower()
        return Removal(viewer=viewer) if viewer else None
    return Removal() if fields.first("messagetype") == "clear_chat" else None


TEXT = Format("chat-downloader-text", _parse_line)
RECORDS = Format("chat-downloader", _parse_record)
