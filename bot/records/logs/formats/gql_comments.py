"""Comments as Twitch's own player gets them, which twitch-dl and twitch-archiver save."""

from bot.chat.irc_lines import has_moderator_badge
from bot.records.logs.rows import Format, Row, as_seconds, message
from common.loose_json import as_dict, as_dicts, as_text


def _parse_comment(item: object) -> Row | None:
    comment = as_dict(item)
    if "contentOffsetSeconds" not in comment or not isinstance(content := comment.get("message"), dict):
        return None
    sender = as_dict(comment.get("commenter"))
    badges = ",".join(as_text(badge.get("setID")) for badge in as_dicts(content.get("userBadges")))
    return Row(
        as_seconds(comment["contentOffsetSeconds"]),
        message(
            "".join(as_text(part.get("text")) for part in as_dicts(content.get("fragments"))),
            name=as_text(sender.get("displayName")),
            login=as_text(sender.get("login")),
            user_id=as_text(sender.get("id")),
            message_id=as_text(comment.get("id")),
            moderator=has_moderator_badge(badges),
        ),
    )


JSON = Format("gql-comments", _parse_comment, has_deletions=False)
