"""TwitchDownloader's JSON, which older "v5" dumps share, and its text, which OverRustle and RechatTool share.

[0:05:07] Alice: hello
[2026-01-14 19:27:39 UTC] Alice: hello
"""

import re

from bot.chat.irc_lines import has_moderator_badge
from bot.logs.rows import Format, Row, as_dict, as_dicts, as_seconds, as_text, message

# A name may be two words, unless it is Chatterino's pair of a localized name and a login.
_LINE = re.compile(r"\[(?P<stamp>\d[^\]]{2,40})\] +(?P<name>(?:[A-Za-z.]+ )?[^\s:<]+) ?:(?: (?P<text>.*)|$)")


def _parse_line(line: str) -> Row | None:
    found = _LINE.match(line)
    if not found:
        return None
    text = (found["text"] or "").strip()
    return Row(found["stamp"], message(text, name=found["name"]) if text else None)


def _parse_comment(item: object) -> Row | None:
    comment = as_dict(item)
    if "content_offset_seconds" not in comment or not isinstance(content := comment.get("message"), dict):
        return None
    sender = as_dict(comment.get("commenter"))
    text = as_text(content.get("body"))
    badges = ",".join(as_text(badge.get("_id")) for badge in as_dicts(content.get("user_badges")))
    return Row(
        as_seconds(comment["content_offset_seconds"]),  # in a highlight, `created_at` is the time of copying
        message(
            text or "".join(as_text(part.get("text")) for part in as_dicts(content.get("fragments"))),
            name=as_text(sender.get("display_name")),
            login=as_text(sender.get("name")),
            user_id=as_text(sender.get("_id")),
            message_id=as_text(comment.get("_id")),
            moderator=has_moderator_badge(badges),
        ),
    )


TEXT = Format("twitchdownloader-text", _parse_line)
JSON = Format("twitchdownloader", _parse_comment, has_deletions=False)
